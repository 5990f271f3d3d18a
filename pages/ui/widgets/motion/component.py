"""The way to the browser: a component and its files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from linreg.charts.motion import without_answers
from pages.ui.widgets import text
from pages.ui.widgets.motion.packing import as_json


def allowed(value: Any) -> Any:
    """As much of a figure, a frame or a label as may be sent to the browser."""
    return without_answers(value) if text.is_withheld() else value


def component(name: str, *helpers: str) -> Callable[..., None]:
    """`mount(key, data, on_release)` for the control in `name`.js.

    `helpers` are the other scripts that it needs. `on_release` gets the value that it reports.
    """
    files = "mounting.js", "stage.js", *helpers, f"{name}.js"
    script = "\n".join(Path(__file__).with_name(file).read_text(encoding="utf-8") for file in files)
    render = st.components.v2.component(f"linreg_{name}", js=script, isolate_styles=False)

    def mount(key: str, data: dict[str, Any], on_release: Callable[[Any], None] | None = None, **size: Any) -> None:
        def report() -> None:
            if on_release and key in st.session_state:  # a release can arrive after its page has been left
                on_release(st.session_state[key].get("released"))

        # As bytes, which Streamlit passes on without searching them for tables and writing them out twice.
        render(key=key, data=as_json(data), on_released_change=report if on_release else None, **size)

    return mount
