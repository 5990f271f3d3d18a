"""A slider over frames, a player, and the handles by which a line is dragged."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from linreg import InputError
from linreg.charts.motion import DraggableLine, Frame, Mark, Zone
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.visit import current_visit
from pages.ui.widgets import text
from pages.ui.widgets.motion.component import as_json, component, frames_json, unless_withheld

_slider = component("slider", "reporting.js")
_player = component("player")
_handles = component("handles", "reporting.js")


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
        "frames": frames_json(frames),
        "positions": [round(share(frame.value), 4) for frame in frames],
        "zones": [
            {"from": share(zone.low), "to": share(zone.high), "label": zone.label, "colour": zone.colour}
            for zone in unless_withheld(zones)
            if zone.label and share(zone.low) < share(zone.high)
        ],
        "marks": [
            {"at": share(mark.value), "label": mark.label, "strong": mark.strong}
            for mark in unless_withheld(marks)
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
    data = {"label": label, "frames": frames_json(frames), "reveal": list(reveal)}
    _player(f"{name}-player", data | {"from_start": from_start})


def handles(setting: str, line: DraggableLine, pose: tuple[float, float]) -> None:
    """Shows the line's readouts, and puts its handles on their charts. On release, the pose goes to `setting`."""

    def on_release(released: list[float]) -> None:
        with suppress(InputError, TypeError):  # a pose that no link could hold is not taken
            current_visit().edit(**{setting: PARAMETERS[setting].codec.parse(",".join(map(str, released)))})

    if text.is_withheld():
        line = replace(unless_withheld(line), headline=None)
    # The line stays text, by which the browser knows that a new pose needs no new handles.
    _handles(f"{setting}-handles", {"line": as_json(line).decode(), "pose": list(pose)}, on_release)
