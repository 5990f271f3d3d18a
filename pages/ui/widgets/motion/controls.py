"""A slider over frames, and a player."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from linreg.charts import Frame, Mark, Zone
from pages.ui.state.visit import current_visit
from pages.ui.widgets import text
from pages.ui.widgets.motion.component import allowed, component
from pages.ui.widgets.motion.packing import packed_frames

_slider = component("slider", "frames.js", "reporting.js")
_player = component("player", "frames.js")


def slider(
    label: str,
    setting: str,
    frames: Sequence[Frame],
    value: float,
    log: bool = False,
    zones: Sequence[Zone] = (),
    marks: Sequence[Mark] = (),
    change: Callable[[Any], None] | None = None,
) -> None:
    """Shows the frame nearest to `value`. On release, the frame's value goes to `setting`, or else to `change`.

    The frames' values must rise. A zone or mark beyond them is cut off or left out.
    """
    scale = math.log if log else float
    low, high = frames[0].value, frames[-1].value

    def share(at: float) -> float:
        return (scale(min(max(at, low), high)) - scale(low)) / (scale(high) - scale(low) or 1)

    def on_release(released: object) -> None:
        report = change or (lambda new: current_visit().edit(**{setting: new}))
        if chosen := next((frame for frame in frames if frame.value == released), None):
            report(chosen.value)

    data = {
        "label": label,
        "value": float(value),
        "frames": _sent(frames),
        "positions": [round(share(frame.value), 4) for frame in frames],
        "zones": [
            {"from": share(zone.low), "to": share(zone.high), "label": zone.label, "colour": zone.colour}
            for zone in allowed(zones)
            if zone.label and share(zone.low) < share(zone.high)
        ],
        "marks": [
            {"at": share(mark.value), "label": mark.label, "strong": mark.strong}
            for mark in allowed(marks)
            if mark.label and low <= mark.value <= high
        ],
    }
    _slider(f"{setting}-slider", data, on_release)


def player(
    name: str, frames: Sequence[Frame], reveal: Sequence[str] = (), label: str = "Play", from_start: bool = False
) -> None:
    """Play, pause, step and scrub. It rests on the last frame, or with `from_start` on the first.

    The frames' values are steps. The charts named in `reveal` have their runs drawn only as far as the step shown.
    """
    data = {"label": label, "frames": _sent(frames), "reveal": list(reveal)}
    _player(f"{name}-player", data | {"from_start": from_start})


def _sent(frames: Sequence[Frame]) -> object:
    if text.is_withheld():
        frames = [replace(frame, headline=None) for frame in allowed(frames)]
    return packed_frames(frames)
