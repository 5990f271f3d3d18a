"""The frames of a slider over a polynomial's degree, and of a player over its steps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg.charts.error_curves import degree_errors
from linreg.charts.motion.frames import Change, Frame, SliderView, step_frames
from linreg.charts.polynomials import DESCENT, EXACT, WITHOUT_HELD, CurveArea, polynomial, shows_descent
from linreg.polynomial import PolynomialRun, PowerOverflow
from linreg.words.degrees import model_text

POLYNOMIAL, DEGREE_ERRORS = "polynomial", "error-by-degree"


def degree_view(
    fit: PolynomialRun, others: Sequence[int] = (), beyond: bool = False, held_out: bool = False, watch: bool = False
) -> SliderView:
    """The curve beside its errors. The options are those of `charts.polynomial`."""
    charts = {
        POLYNOMIAL: polynomial.spec(fit, others, beyond, held_out, watch),
        DEGREE_ERRORS: degree_errors.spec(fit.degrees, fit.degree),
    }
    return SliderView("Degree", charts, degree_frames(fit, others, beyond, held_out, watch), fit.degree)


def degree_frames(fit: PolynomialRun, others: Sequence[int], beyond: bool, held_out: bool, watch: bool) -> list[Frame]:
    """A frame for every degree, with gradient descent set up as it is in `fit`."""
    degrees, area, frames = fit.degrees, CurveArea(fit.degrees, beyond), []
    for degree in range(1, degrees.most + 1):
        curves = {EXACT: degrees.curve(degree, area.x), DESCENT: np.empty(0)}
        if held_out:
            curves[WITHOUT_HELD] = degrees.curve(degree, area.x, without_fold=degrees.edge_fold)
        try:
            other = fit.changed(degree=degree)
        except PowerOverflow as error:
            headline = f"Gradient descent cannot run at degree {degree}.", str(error)
        else:
            headline = other.finding.lead, other.finding.detail
            if shows_descent(other, held_out or bool(set(others) - {degree}), watch):
                curves[DESCENT] = other.curve(area.x)
        changes = [Change(POLYNOMIAL, trace, {"y": area.drawable(y)}) for trace, y in curves.items()]
        changes.append(Change(DEGREE_ERRORS, -1, {"x": np.full(2, float(degree))}))
        frames.append(Frame(degree, f"{degree}: {model_text(degree)}", changes, headline=headline))
    return frames


def polynomial_frames(fit: PolynomialRun, beyond: bool = False) -> list[Frame]:
    """Gradient descent's curve at each step, for a player."""
    area = CurveArea(fit.degrees, beyond)
    return [
        replace(frame, changes=[Change(POLYNOMIAL, DESCENT, {"y": area.drawable(fit.curve(area.x, int(frame.value)))})])
        for frame in step_frames(fit.run.last_step)
    ]
