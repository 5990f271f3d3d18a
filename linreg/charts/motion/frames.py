"""Things that move, as plain values: what a chart shows at each stop of a slider, or at each step of a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from linreg.arrays import Floats
from linreg.descent.landscape import watched_steps


@dataclass(frozen=True, eq=False)
class Change:
    """New values for one trace of a named chart, such as {"y": array, "line.dash": "dot"}. Others stay as drawn.

    Only scatter traces on the first pair of axes can move. A negative `trace` counts from the end.
    """

    chart: str
    trace: int
    values: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Frame:
    value: float
    text: str
    changes: Sequence[Change] = ()
    pose: tuple[float, float] | None = None  # for the page's DraggableLine


@dataclass(frozen=True)
class Zone:
    """A coloured stretch of a slider's track."""

    low: float
    high: float
    label: str
    colour: str


@dataclass(frozen=True)
class Mark:
    """A tick on a slider's track. A strong one is labelled above the track, and the others below it."""

    value: float
    label: str
    strong: bool = False


Quadratic = Sequence[Floats]  # the coefficients of 1, u, v, u², uv and v², for each of some numbers


@dataclass(frozen=True, eq=False)
class Handle:
    """A point on a chart that can be dragged, or with two points the bar between them."""

    label: str
    chart: str
    x: Quadratic
    y: Quadratic
    across: tuple[float, float]  # how the pose changes for each unit that it is dragged along x
    up: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Readout:
    label: str
    value: Quadratic
    digits: int
    dust: float  # anything smaller is rounding, and is shown as 0


@dataclass(frozen=True, eq=False)
class DraggableLine:
    """A drawing that follows a pose of two numbers. (u, v) is the pose less `centre`."""

    centre: tuple[float, float]
    changes: Sequence[Change]  # whose values are quadratics
    handles: Sequence[Handle]
    readouts: Sequence[Readout]
    while_held: Sequence[Change]  # for whatever is out of date until the server has heard of the new pose


def step_frames(last: int, steps: Sequence[int] | None = None) -> list[Frame]:
    """A frame for each step that is watched, from 0 to `last`. Its text says how many were skipped to get there."""
    steps = watched_steps(last).tolist() if steps is None else [int(step) for step in steps]
    skipped = [0, *(after - before - 1 for before, after in pairwise(steps))]
    return [
        Frame(step, f"Step {step:,} of {last:,}" + (f", skipping {count:,}" if count else ""))
        for step, count in zip(steps, skipped, strict=True)
    ]
