"""Charts of a polynomial against its points."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from linreg.arrays import Floats
from linreg.charts.figure import (
    BLUE,
    DRAGGED_COLOUR,
    GREEN,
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
from linreg.polynomial import Degrees, PolynomialRun

# The places of the traces that a slider or a player moves. The points come first, so that they are behind.
EXACT, DESCENT, WITHOUT_HELD = 1, 2, 3
_OVERLAY_STYLES = [Style.nth(index) for index in (4, 5, 7, 9)]


class CurveOptions(NamedTuple):
    """The options of `polynomial`."""

    others: Sequence[int] = ()
    beyond: bool = False
    held_out: bool = False
    watch: bool = False


PLAIN = CurveOptions()


class CurveArea:
    """Where curves are drawn over the points. Only a curve that strays leaves it."""

    def __init__(self, degrees: Degrees, options: CurveOptions = PLAIN) -> None:
        self.degrees, self.options, self.rows = degrees, options, degrees.drawn_rows
        left, right = padded(degrees.low, degrees.high, 0.25)
        self.x = np.linspace(left, right, 241) if options.beyond else degrees.grid
        heights = np.append(degrees.y[self.rows], degrees.curves[[not swing for swing in degrees.errors.swings]])
        self.ends = padded(heights.min(), heights.max(), 0.5 if options.beyond else 0.06)

    def drawable(self, y: Floats) -> Floats:
        """A browser loses a line that goes too far out of sight."""
        far_below, far_above = padded(self.ends[0], self.ends[1], 20)
        return np.clip(y, far_below, far_above)

    def curve(self, y: Floats, name: str, line: Spec) -> Spec:
        return series(self.x, self.drawable(y), name, line=line)

    def exact(self, degree: int) -> dict[int, Spec]:
        """The values of the two exact curves, by their places."""
        degrees, without = self.degrees, np.empty(0)
        if self.options.held_out:
            without = self.drawable(degrees.curve(degree, self.x, without_fold=degrees.edge_fold))
        is_drawn = bool(np.isfinite(without).any())  # too few points may be left to fix this degree
        return {
            EXACT: {"y": self.drawable(degrees.curve(degree, self.x))},
            WITHOUT_HELD: {"y": without, "name": "fit without them" if is_drawn else "", "showlegend": is_drawn},
        }

    def descent(self, fit: PolynomialRun | None) -> Spec:
        """The values of gradient descent's curve. Where it is not shown, its trace only keeps its place."""
        is_crowded = self.options.held_out or (fit and set(self.options.others) - {fit.degree})
        if fit and (self.options.watch or (fit.run.verdict is Verdict.UNFINISHED and not is_crowded)):
            return {"y": self.drawable(fit.curve(self.x)), "name": "gradient descent", "showlegend": True}
        return {"y": np.empty(0), "name": "", "showlegend": False}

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
    degrees, area = fit.degrees, CurveArea(fit.degrees, CurveOptions(others, beyond, held_out, watch))
    exact = area.exact(fit.degree)
    curves = [
        area.points(),
        series(area.x, [], "exact fit", line=Style(DRAGGED_COLOUR).line(3)) | exact[EXACT],
        series(area.x, [], line=Style(BLUE, dash="dash").line()) | area.descent(fit),
        series(area.x, [], line=Style(GREEN, dash="dot").line()) | exact[WITHOUT_HELD],
    ]
    for degree, style in zip((each for each in others if each != fit.degree), _OVERLAY_STYLES, strict=False):
        curves.append(area.curve(degrees.curve(degree, area.x), f"degree {degree}", style.line(2)))
    if held_out:
        curves.append(_held_out_rings(degrees))
    return area.figure(curves, shapes=[rule(end, vertical=True) for end in (degrees.low, degrees.high) if beyond])


@chart
def polynomial_residuals(fit: PolynomialRun) -> Spec:
    """Actual minus predicted for the exact fit, and for gradient descent while it is unfinished."""
    rows = fit.degrees.drawn_rows
    x, y = fit.degrees.x[rows], fit.degrees.y[rows]
    data = [cloud(x, y - fit.exact.predict(x), "exact fit", DRAGGED_COLOUR)]
    if fit.run.verdict is Verdict.UNFINISHED:
        data.append(cloud(x, y - fit.curve(x), "gradient descent", BLUE))
    xaxis = axis(literal(fit.degrees.name))
    return figure(data, xaxis, axis("Residual: actual − predicted"), shapes=[rule(0)])


def _held_out_rings(degrees: Degrees) -> Spec:
    held = np.intersect1d(degrees.drawn_rows, degrees.folds.rows[degrees.edge_fold])
    rings = cloud(degrees.x[held], degrees.y[held], "hidden points", GREEN) | {"legendrank": 1}
    if len(held) <= 100:
        rings["marker"] = {"color": GREEN, "symbol": "circle-open", "size": 15, "line": {"width": 2.5}}
    return rings
