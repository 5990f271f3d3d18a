"""Things that move, as plain values: what a chart shows at each stop of a slider, or at each step of a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
    """What is shown at one stop of a slider, or at one step of a player."""

    value: float
    text: str  # beside the slider or the player
    changes: Sequence[Change] = ()
    pose: tuple[float, float] | None = None  # for the page's DraggableLine
    headline: tuple[str, str] | None = None  # the page's first sentence, and the detail under it
    cells: Sequence[str] = ()  # a slider writes the first into each element with data-follows="0", and so on


@dataclass(frozen=True, eq=False)
class SliderView:
    """Charts with the slider that moves them, for `charts.live`. The slider starts at the frame nearest to `value`."""

    label: str
    charts: Mapping[str, dict[str, Any]]  # by the name that the frames use, from left to right
    frames: Sequence[Frame]
    value: float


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
    rounding_noise: float  # anything smaller is shown as 0


@dataclass(frozen=True, eq=False)
class DraggableLine:
    """A drawing that follows a pose of two numbers. (u, v) is the pose less `centre`."""

    centre: tuple[float, float]
    changes: Sequence[Change]  # whose values are quadratics
    handles: Sequence[Handle]
    readouts: Sequence[Readout]
    while_held: Sequence[Change]  # for whatever is out of date until the server has heard of the new pose
    headline: tuple[str, str] | None = None  # while the line moves; {0}, {1} and so on stand for the readouts


def step_frames(last: int, steps: Sequence[int] | None = None) -> list[Frame]:
    """A frame for each step that is watched, from 0 to `last`."""
    steps = watched_steps(last).tolist() if steps is None else steps
    return [Frame(int(step), f"Step {int(step):,} of {last:,}") for step in steps]
