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

    def figure(self, xaxis: Spec, *more: Spec, mode: str = "lines+markers") -> Spec:
        styles = Style(GREEN, "square", "dot"), Style(BLUE)
        curves = [
            series(self.x, self._drawable(errors), name, mode, line=style.line(), marker=style.marker(6))
            | {"customdata": errors, "hovertemplate": "%{x}: %{customdata:,.4~g}<extra></extra>"}
            for name, errors, style in zip(
                ("training", "validation"), (self.training, self.validation), styles, strict=True
            )
        ]
        # Arrows along the top show where the validation error is still there, but out of sight.
        above = self.x[self.validation > self.top][:: math.ceil(len(self.x) / 20)]
        arrows = series(above, np.full(len(above), 0.98 * self.top), mode="markers", hoverinfo="skip")
        arrows["marker"] = Style(BLUE, "triangle-up").marker(8)
        yaxis = axis("Typical error", range=[-0.03 * self.top, self.top])
        return figure([*curves, arrows, *more], xaxis, yaxis, height=340)

    def star(self, index: int) -> Spec:
        best = series(self.x[[index]], self.validation[[index]], "best", "markers", hoverinfo="skip")
        return answer(best | {"marker": Style(BLUE, "star").marker(17)})

    def cursor(self, x: float) -> Spec:
        """An upright line where the slider is. Frames move it by its x."""
        return series([x, x], [-self.top, self.top], line=Style(HAND).line(2), hoverinfo="skip")

    def _drawable(self, errors: Floats) -> Floats:
        """A browser loses a line that goes too far out of sight."""
        return np.minimum(errors, 100 * self.top)


@chart
def degree_errors(degrees: Degrees, chosen: int | None = None) -> Spec:
    """Training and validation error against the degree, with a star at the best and a line at the chosen one."""
    errors, at = degrees.errors, np.arange(1.0, degrees.most + 1)
    curves = ErrorCurves(at, errors.training[1:], errors.validation[1:])
    marks = [curves.star(errors.best - 1)] if errors.best and errors.fine else []
    marks += [] if chosen is None else [curves.cursor(chosen)]
    xaxis = axis("Degree", range=[0.3, degrees.most + 0.7], tickvals=at if len(at) <= 10 else [1, 5, 10, 15, 20])
    return curves.figure(xaxis, *marks)


@chart
def learning(curve: LearningCurve) -> Spec:
    """Training and validation error against the number of training rows."""
    ticks = {"tickvals": curve.rows, "ticktext": [f"{size:,.0f}" for size in curve.rows]}
    ends = padded(math.log10(curve.rows[0]), math.log10(curve.rows[-1]), 0.04)
    xaxis = axis("Number of training rows", type="log", range=ends, **ticks)
    return ErrorCurves(curve.rows, curve.training_errors, curve.errors).figure(xaxis)
