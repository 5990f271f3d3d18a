"""A script of this folder as a Streamlit component, and what is sent to it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import orjson
import streamlit as st

from linreg.charts.motion import Frame, without_answers
from pages.ui.widgets import text

_JSON: WeakKeyDictionary[Frame, bytes] = WeakKeyDictionary()
_WITHHELD_JSON: WeakKeyDictionary[Frame, bytes] = WeakKeyDictionary()
_FINEST = 1e-6  # of an array's range: an error that no chart can show


def component(name: str, *helpers: str) -> Callable[..., None]:
    """Gives `mount(key, data, on_release)` for the class in `name`.js, which needs the scripts in `helpers`.

    `on_release` is called with the value that the reader lets go at.
    """
    files = "stage.js", *helpers, f"{name}.js"
    script = "\n".join(Path(__file__).with_name(file).read_text(encoding="utf-8") for file in files)
    # The script travels with every change, so its comments and indents stay behind.
    script = re.sub(r"(?m)^ *(//.*\n)?", "", script)
    render = st.components.v2.component(f"linreg_{name}", js=script, isolate_styles=False)

    def mount(key: str, data: dict[str, Any], on_release: Callable[[Any], None] | None = None) -> None:
        def report() -> None:
            if on_release and key in st.session_state:  # a release can arrive after its page has been left
                on_release(st.session_state[key].get("released"))

        # As bytes, which Streamlit passes on without searching them for tables and writing them out twice.
        render(key=key, data=as_json(data), on_released_change=report if on_release else None)

    return mount


def unless_withheld(value: Any) -> Any:
    """A figure, a frame or a label, less its answers if the finding is withheld."""
    return without_answers(value) if text.is_withheld() else value


def as_json(value: object) -> bytes:
    """Dataclasses and arrays too. A number that is not finite becomes null, which a chart leaves out."""
    return orjson.dumps(value, default=np.ndarray.tolist, option=orjson.OPT_SERIALIZE_NUMPY)


def frames_json(frames: Sequence[Frame]) -> orjson.Fragment:
    """A page that caches its frames has them written only once."""
    is_withheld = text.is_withheld()
    written = _WITHHELD_JSON if is_withheld else _JSON
    for frame in frames:
        if frame not in written:
            sent = replace(without_answers(frame), headline=None, cells=()) if is_withheld else frame
            written[frame] = orjson.dumps(sent, default=_with_fewer_digits)
    return orjson.Fragment(b"[" + b",".join(written[frame] for frame in frames) + b"]")


def _with_fewer_digits(values: np.ndarray) -> orjson.Fragment:
    """Frames hold many arrays, and single precision halves their length. It is used where no chart could show it."""
    if values.size and values.dtype.kind == "f":
        low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
        size = max(-low, high)
        if 1e-20 < size < 1e30 and size * 2.0**-24 <= _FINEST * (high - low):
            values = values.astype(np.float32)
    return orjson.Fragment(as_json(values))
