"""Training and validation error: against the degree, against λ, and against the number of rows."""

import math

import numpy as np

from linreg.arrays import Floats
from linreg.charts.answers import answer
from linreg.charts.figure import BLUE, GREEN, HAND, Spec, Style, axis, chart, figure, padded, series
from linreg.fit.penalties.learning_curves import LearningCurve
from linreg.polynomial import Degrees


class ErrorCurves:
    """The axis has room for every training error. A validation error that is far larger leaves through the top."""

    def __init__(self, x: Floats, training: Floats, validation: Floats) -> None:
        self.x, self.training, self.validation = x, training, validation
        usual = np.fmin(np.fmax.reduce(validation), 2 * np.fmin.reduce(validation))
        self.top = 1.35 * float(np.fmax(training.max(), usual)) or 1.0
        self.ends = [-0.03 * self.top, self.top]

    def figure(self, xaxis: Spec, *more: Spec, mode: str = "lines+markers") -> Spec:
        curves = [
            self._curve(self.training, "training", mode, Style(GREEN, "square", "dot")),
            self._curve(self.validation, "validation", mode, Style(BLUE)),
        ]
        # Arrows along the top show where the validation error is still there, but out of sight.
        above = self.x[self.validation > self.top][:: math.ceil(len(self.x) / 20)]
        arrows = series(above, np.full(len(above), 0.98 * self.top), "off the chart", "markers", hoverinfo="skip")
        arrows["marker"] = Style(BLUE, "triangle-up").marker(8)
        yaxis = axis("Typical error", range=self.ends)
        return figure([*curves, arrows, *more], xaxis, yaxis, height=340)

    def star(self, index: int) -> Spec:
        best = series(self.x[[index]], self.validation[[index]], "best", "markers", hoverinfo="skip")
        return answer(best | {"marker": Style(BLUE, "star").marker(17)})

    def _curve(self, errors: Floats, name: str, mode: str, style: Style) -> Spec:
        drawable = np.minimum(errors, 100 * self.top)  # a browser loses a line that goes too far out of sight
        hover: Spec = {"customdata": errors, "hovertemplate": "%{customdata:,.4~g}<extra></extra>"}
        return series(self.x, drawable, name, mode, line=style.line(), marker=style.marker(6), **hover)


def cursor(x: float, ends: list[float]) -> Spec:
    """An upright line where the slider is. Frames move it by its x."""
    return series([x, x], ends, line=Style(HAND).line(2), hoverinfo="skip")


@chart
def degree_errors(degrees: Degrees, chosen: int | None = None) -> Spec:
    """Training and validation error against the degree, with a star at the best and a line at the chosen one."""
    errors, at = degrees.errors, np.arange(1.0, degrees.most + 1)
    curves = ErrorCurves(at, errors.training[1:], errors.validation[1:])
    marks = [curves.star(errors.best - 1)] if errors.best and errors.fine else []
    marks += [] if chosen is None else [cursor(chosen, curves.ends)]
    xaxis = axis(
        "Degree, from simple to complex",
        range=[0.3, degrees.most + 0.7],
        tickvals=at if len(at) <= 10 else [1, 5, 10, 15, 20],
    )
    return curves.figure(xaxis, *marks)


@chart
def learning(curve: LearningCurve) -> Spec:
    """Training and validation error against the number of training rows."""
    ticks = {"tickvals": curve.rows, "ticktext": [f"{size:,.0f}" for size in curve.rows]}
    ends = padded(math.log10(curve.rows[0]), math.log10(curve.rows[-1]), 0.04)
    xaxis = axis("Number of training rows", type="log", range=ends, **ticks)
    return ErrorCurves(curve.rows, curve.training_errors, curve.errors).figure(xaxis)
