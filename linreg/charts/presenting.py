"""A chart for a projector."""

from typing import Any

import numpy as np

from linreg.charts.figure import Spec

_TEXT, _LINES, _MARKERS = 1.3, 1.9, 1.3
# By the name of a part: which of its values grow, and by how much.
_GROWTH = {
    "font": {"size": _TEXT},
    "textfont": {"size": _TEXT},
    "tickfont": {"size": _TEXT},
    "margin": {"l": _TEXT, "t": _TEXT, "b": _TEXT},
    "line": {"width": _LINES},
    "marker": {"size": _MARKERS},
}


def enlarged(spec: Spec) -> Spec:
    """A copy with larger text and markers, and thicker lines."""
    return _grown(spec, "")


def _grown(part: Any, name: str) -> Any:
    if name in ("data", "shapes", "annotations"):
        return [_grown(each, "") for each in part]
    if not isinstance(part, dict):
        return part
    copy = {key: _grown(value, key) for key, value in part.items()}
    for key, factor in _GROWTH.get(name, {}).items():
        if key in copy:
            copy[key] = np.multiply(copy[key], factor).tolist()
    return copy
