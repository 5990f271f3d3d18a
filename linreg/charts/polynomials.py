"""Charts of a polynomial against its points."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.charts.figure import (
    BLUE,
    GREEN,
    HAND,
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
from linreg.descent import Verdict
from linreg.features import drawn_rows
from linreg.polynomial import Degrees, PolynomialRun

# The places of the traces that a slider or a player moves. The points come first, so that they are behind.
EXACT, DESCENT, WITHOUT_HELD = 1, 2, 3
_OVERLAY_STYLES = [Style.nth(index) for index in (4, 5, 7, 9)]


class CurveArea:
    """Where curves are drawn over the points. Only a curve that strays leaves it. `beyond` runs past the data."""

    def __init__(self, degrees: Degrees, beyond: bool = False) -> None:
        self.degrees, self.rows = degrees, drawn_points(degrees)
        left, right = padded(degrees.low, degrees.high, 0.25)
        self.x = np.linspace(left, right, 241) if beyond else degrees.grid
        heights = np.append(degrees.y[self.rows], degrees.curves[~degrees.errors.strays])
        self.ends = padded(heights.min(), heights.max(), 0.5 if beyond else 0.06)

    def drawable(self, y: Floats) -> Floats:
        """A browser loses a line that goes too far out of sight."""
        far_below, far_above = padded(self.ends[0], self.ends[1], 20)
        return np.clip(y, far_below, far_above)

    def curve(self, y: Floats, name: str, line: Spec) -> Spec:
        return series(self.x, self.drawable(y), name, line=line)

    def descent(self, fit: PolynomialRun | None) -> Spec:
        """The values of gradient descent's trace. With no fit, the trace only keeps its place."""
        if fit is None:
            return {"y": np.empty(0), "name": "", "showlegend": False}
        return {"y": self.drawable(fit.curve(self.x)), "name": "gradient descent", "showlegend": True}

    def points(self) -> Spec:
        return cloud(self.degrees.x[self.rows], self.degrees.y[self.rows])

    def figure(self, traces: list[Spec], **layout: Any) -> Spec:
        xaxis = axis(literal(self.degrees.name), range=padded(self.x[0], self.x[-1], 0.02))
        return figure(traces, xaxis, axis(literal(self.degrees.target, 35), range=self.ends), **layout)


@chart
def polynomial(
    fit: PolynomialRun, others: Sequence[int] = (), beyond: bool = False, held_out: bool = False, watch: bool = False
) -> Spec:
    """The points and the exact curve, with the exact curves of `others` degrees.

    Gradient descent's curve is drawn where it is unfinished and nothing else crowds it, or to `watch`. `beyond` runs
    past the data. `held_out` rings one of cross-validation's folds, and adds the curve that is fitted without it.
    """
    degrees, area = fit.degrees, CurveArea(fit.degrees, beyond)
    descent = area.descent(fit if shows_descent(fit, others, held_out, watch) else None)
    without = degrees.curve(fit.degree, area.x, without_fold=degrees.edge_fold) if held_out else np.empty(0)
    curves = [
        area.points(),
        area.curve(degrees.curve(fit.degree, area.x), "exact fit", Style(HAND).line(3)),
        area.curve(np.empty(0), "", Style(BLUE, dash="dash").line()) | descent,
        area.curve(without, "fit without them" if held_out else "", Style(GREEN, dash="dot").line()),
    ]
    for degree, style in zip((each for each in others if each != fit.degree), _OVERLAY_STYLES, strict=False):
        curves.append(area.curve(degrees.curve(degree, area.x), f"degree {degree}", style.line(2)))
    if held_out:
        curves.append(_held_out_rings(degrees, area.rows))
    return area.figure(curves, shapes=[rule(end, vertical=True) for end in (degrees.low, degrees.high) if beyond])


def shows_descent(fit: PolynomialRun, others: Sequence[int], held_out: bool, watch: bool) -> bool:
    is_crowded = held_out or any(degree != fit.degree for degree in others)
    return watch or (fit.run.verdict is Verdict.UNFINISHED and not is_crowded)


@chart
def polynomial_residuals(fit: PolynomialRun) -> Spec:
    """Actual minus predicted for the exact fit, and for gradient descent while it is unfinished."""
    rows = drawn_points(fit.degrees)
    x, y = fit.degrees.x[rows], fit.degrees.y[rows]
    data = [cloud(x, y - fit.exact.predict(x), "exact fit", HAND)]
    if fit.run.verdict is Verdict.UNFINISHED:
        data.append(cloud(x, y - fit.curve(x), "gradient descent", BLUE))
    xaxis = axis(literal(fit.degrees.name))
    return figure(data, xaxis, axis("Residual: actual − predicted"), shapes=[rule(0)])


def drawn_points(degrees: Degrees) -> Indices:
    """The ends of x bend a polynomial most, so they are always drawn."""
    return np.union1d(drawn_rows(len(degrees.x)), degrees.end_rows)


def _held_out_rings(degrees: Degrees, drawn: Indices) -> Spec:
    held = np.intersect1d(drawn, degrees.folds.rows[degrees.edge_fold])
    rings = cloud(degrees.x[held], degrees.y[held], "hidden points", GREEN) | {"legendrank": 1}
    if len(held) <= 100:
        rings["marker"] = {"color": GREEN, "symbol": "circle-open", "size": 15, "line": {"width": 2.5}}
    return rings
