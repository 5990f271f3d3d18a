"""Figures and frames as JSON for the browser."""

import base64
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import orjson

from linreg.charts import Frame

_WRITTEN: WeakKeyDictionary[Frame, bytes] = WeakKeyDictionary()  # a page that caches its frames writes them once
_WORTH_PACKING = 16  # values
_FINEST = 1e-6  # of an array's range: an error that no chart can show


def as_json(value: object) -> bytes:
    """Dataclasses and arrays too. A number that is not finite becomes null, which a chart leaves out."""
    return orjson.dumps(value, default=np.ndarray.tolist, option=orjson.OPT_SERIALIZE_NUMPY)


def packed_frames(frames: Sequence[Frame]) -> orjson.Fragment:
    """Frames hold many arrays, of which few are ever drawn, so those travel as bytes."""
    for frame in frames:
        if frame not in _WRITTEN:
            _WRITTEN[frame] = orjson.dumps(frame, default=_packed)
    return orjson.Fragment(b"[" + b",".join(_WRITTEN[frame] for frame in frames) + b"]")


def _packed(values: np.ndarray) -> Any:
    if values.size < _WORTH_PACKING or values.dtype.kind not in "fiu":
        return values.tolist()
    width = 4 if _fits_four_bytes(values) else 8
    return {"width": width, "bytes": base64.b64encode(values.astype(f"<f{width}").tobytes()).decode()}


def _fits_four_bytes(values: np.ndarray) -> bool:
    low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    size = max(-low, high)
    if values.dtype.kind != "f":
        return size <= 2**24
    return 1e-20 < size < 1e30 and size * 2.0**-24 <= _FINEST * (high - low)
