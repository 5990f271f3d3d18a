"""Charts of a polynomial against its points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.charts.figure import (
    BLUE,
    GREEN,
    ORANGE,
    Spec,
    Style,
    axis,
    chart,
    cloud,
    figure,
    literal,
    padded,
    rule,
    series,
)
from linreg.charts.motion.frames import Change, Frame, Mark, step_frames
from linreg.descent import Verdict
from linreg.features import drawn_rows
from linreg.polynomial import Degrees, PolynomialRun
from linreg.words.degrees import verdict_line

# The places of the traces that a slider or a player moves. They come first, and the points last, behind them.
_EXACT, _DESCENT, _WITHOUT_HELD = range(3)
_OVERLAY_STYLES = [Style.nth(index) for index in (4, 5, 7, 9)]
_HOVER = "%{x:,.6~g}, %{y:,.6~g}"


@dataclass(frozen=True)
class _View:
    """The x that curves are drawn at, and the heights that are in sight."""

    x: Floats
    bottom: float
    top: float

    @classmethod
    def of(cls, degrees: Degrees, beyond: bool) -> "_View":
        left, right = padded(degrees.low, degrees.high, 0.25) if beyond else (degrees.low, degrees.high)
        y = degrees.y[drawn_points(degrees)]
        return cls(np.linspace(left, right, 241), *padded(y.min(), y.max(), 0.6 if beyond else 0.15))

    def drawable(self, y: Floats) -> Floats:
        """A browser loses a line that goes too far out of sight."""
        room = 100 * (self.top - self.bottom)
        return np.clip(y, self.bottom - room, self.top + room)

    def curve(self, y: Floats | None, name: str, line: Spec) -> Spec:
        """With no y, the trace only keeps its place."""
        if y is None:
            return series([], [], line=line)
        return series(self.x, self.drawable(y), name, line=line, hovertemplate=_HOVER)


@chart
def polynomial(
    fit: PolynomialRun, others: Sequence[int] = (), beyond: bool = False, held_out: bool = False, watch: bool = False
) -> Spec:
    """The points and the exact curve, with the exact curves of `others` degrees.

    Descent's curve is drawn where it is unfinished and nothing else crowds it, or to `watch`. `beyond` runs past the
    data. `held_out` rings one of cross-validation's parts, and adds the curve that is fitted without it.
    """
    degrees, view = fit.degrees, _View.of(fit.degrees, beyond)
    others = [degree for degree in others if degree != fit.degree]
    shows_descent = watch or (fit.run.verdict is Verdict.UNFINISHED and not others and not held_out)
    descended = fit.curve(view.x) if shows_descent else None
    without_held = degrees.sketch(fit.degree, view.x, without_fold=degrees.edge_fold) if held_out else None
    data = [
        view.curve(degrees.sketch(fit.degree, view.x), "exact fit", {"color": BLUE, "width": 3}),
        view.curve(descended, "descent", {"color": ORANGE, "width": 2.5, "dash": "dash"}),
        view.curve(without_held, "fitted without them", {"color": GREEN, "width": 2.5, "dash": "dot"}),
    ]
    for degree, style in zip(others, _OVERLAY_STYLES, strict=False):
        data.append(view.curve(degrees.sketch(degree, view.x), f"degree {degree}", style.line(2)))

    rows = drawn_points(degrees)
    data.append(cloud(degrees.x[rows], degrees.y[rows]) | {"zorder": -1})
    if held_out:
        data.append(_held_out_rings(degrees, rows))
    shapes = [rule(end, vertical=True) for end in (degrees.low, degrees.high)] if beyond else []
    xaxis = axis(literal(degrees.name), range=padded(view.x[0], view.x[-1], 0.02))
    return figure(data, xaxis, axis(literal(degrees.target, 45), range=[view.bottom, view.top]), shapes=shapes)


def degree_frames(
    degrees: Degrees, chosen: int, chart: str, beyond: bool = False, held_out: bool = False
) -> list[Frame]:
    """`polynomial` at each degree, for a slider. Descent's curve belongs to the chosen degree, so it gives way."""
    view, frames = _View.of(degrees, beyond), []
    for degree in range(1, degrees.most + 1):
        changes = [Change(chart, _EXACT, {"y": view.drawable(degrees.sketch(degree, view.x))})]
        if degree != chosen:
            changes.append(Change(chart, _DESCENT, {"opacity": 0}))
        if held_out:
            without = degrees.sketch(degree, view.x, without_fold=degrees.edge_fold)
            changes.append(Change(chart, _WITHOUT_HELD, {"y": view.drawable(without)}))
        text = verdict_line(degrees.errors.judge(degree), degrees.errors.of(degree))
        frames.append(Frame(degree, text, tuple(changes)))
    return frames


def degree_marks(degrees: Degrees) -> list[Mark]:
    return [Mark(degree, str(degree)) for degree in range(1, degrees.most + 1) if degree == 1 or degree % 5 == 0]


def polynomial_frames(fit: PolynomialRun, chart: str, beyond: bool = False) -> list[Frame]:
    """`polynomial` with descent's curve at each step, for a player."""
    view, frames = _View.of(fit.degrees, beyond), []
    for frame in step_frames(fit.run.last_step):
        curve = view.drawable(fit.curve(view.x, int(frame.value)))
        frames.append(replace(frame, changes=(Change(chart, _DESCENT, {"y": curve}),)))
    return frames


@chart
def polynomial_residuals(fit: PolynomialRun) -> Spec:
    """Actual minus predicted for the exact fit, and for descent while it is unfinished."""
    rows = drawn_points(fit.degrees)
    x, y = fit.degrees.x[rows], fit.degrees.y[rows]
    data = [cloud(x, y - fit.exact.predict(x), "exact fit", BLUE)]
    if fit.run.verdict is Verdict.UNFINISHED:
        data.append(cloud(x, y - fit.curve(x), "descent", ORANGE))
    return figure(data, axis(literal(fit.degrees.name)), axis("Residual: actual − predicted"), shapes=[rule(0)])


def drawn_points(degrees: Degrees) -> Indices:
    """The ends of x bend a polynomial most, so they are always drawn."""
    usual = drawn_rows(len(degrees.x))
    if len(usual) == len(degrees.x):
        return usual
    return np.sort(np.append(usual, np.setdiff1d(degrees.telling_rows, usual, assume_unique=True)))


def _held_out_rings(degrees: Degrees, drawn: Indices) -> Spec:
    held = np.intersect1d(drawn, degrees.folds.rows[degrees.edge_fold])
    rings = cloud(degrees.x[held], degrees.y[held], "held-out rows", GREEN) | {"legendrank": 1}
    if len(held) <= 100:
        rings["marker"] = {"color": GREEN, "symbol": "circle-open", "size": 15, "line": {"width": 2.5}}
    return rings
