"""The frames of a slider over a polynomial's degree or its learning rate, and of a player over its steps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg.charts.error_curves import degree_errors
from linreg.charts.motion.frames import Change, Frame, SliderView, step_frames
from linreg.charts.motion.rate_slider import RateCharts, rate_text
from linreg.charts.polynomials import DESCENT, EXACT, WITHOUT_HELD, CurveArea, polynomial, shows_descent
from linreg.polynomial import PolynomialRun, PowerOverflow
from linreg.words.degrees import columns_text

POLYNOMIAL, DEGREE_ERRORS = "polynomial", "error-by-degree"
CurveOptions = tuple[Sequence[int], bool, bool, bool]  # others, beyond, held_out and watch, for `charts.polynomial`


def degree_view(fit: PolynomialRun, options: CurveOptions = ((), False, False, False)) -> SliderView:
    """The curve beside its errors."""
    charts = {POLYNOMIAL: polynomial.spec(fit, *options), DEGREE_ERRORS: degree_errors.spec(fit.degrees, fit.degree)}
    return SliderView("Degree", charts, degree_frames(fit, options), fit.degree)


def degree_frames(fit: PolynomialRun, options: CurveOptions) -> list[Frame]:
    """A frame for every degree, with gradient descent set up as it is in `fit`."""
    _, beyond, held_out, _ = options
    degrees, area, frames = fit.degrees, CurveArea(fit.degrees, beyond), []
    for degree in range(1, degrees.most + 1):
        changes = [
            Change(POLYNOMIAL, EXACT, {"y": area.drawable(degrees.curve(degree, area.x))}),
            Change(DEGREE_ERRORS, -1, {"x": np.full(2, float(degree))}),
        ]
        if held_out:
            without = degrees.curve(degree, area.x, without_fold=degrees.edge_fold)
            changes.append(Change(POLYNOMIAL, WITHOUT_HELD, {"y": area.drawable(without)}))
        frame = Frame(degree, f"Degree {degree} uses {columns_text(degree)}", changes)
        try:
            frames.append(_with_descent(frame, fit.changed(degree=degree), area, options))
        except PowerOverflow as error:
            changes.append(Change(POLYNOMIAL, DESCENT, area.descent(None)))
            frames.append(replace(frame, headline=("This polynomial cannot be fitted.", str(error))))
    return frames


def polynomial_rate_frames(fit: PolynomialRun, options: CurveOptions, costs: RateCharts) -> list[Frame]:
    """A frame for each learning rate, which moves the cost curve and gradient descent's curve."""
    area, frames = CurveArea(fit.degrees, beyond=options[1]), []
    for alpha in sorted({*costs.rates, fit.run.alpha}):
        other = fit.changed(alpha=alpha)
        changes = costs.cost_changes(other.run)
        frame = _with_descent(Frame(alpha, rate_text(other.run), changes), other, area, options)
        # At rest, this slider leaves the curve to the degree's slider.
        frames.append(replace(frame, changes=changes) if alpha == fit.run.alpha else frame)
    return frames


def _with_descent(frame: Frame, fit: PolynomialRun, area: CurveArea, options: CurveOptions) -> Frame:
    """The frame, with this run's curve and finding."""
    others, _, held_out, watch = options
    change = Change(POLYNOMIAL, DESCENT, area.descent(fit if shows_descent(fit, others, held_out, watch) else None))
    return replace(frame, changes=[*frame.changes, change], headline=(fit.diagnosis.lead, fit.diagnosis.detail))


def polynomial_frames(fit: PolynomialRun, beyond: bool = False) -> list[Frame]:
    """Gradient descent's curve at each step, for a player."""
    area = CurveArea(fit.degrees, beyond)
    return [
        replace(frame, changes=[Change(POLYNOMIAL, DESCENT, {"y": area.drawable(fit.curve(area.x, int(frame.value)))})])
        for frame in step_frames(fit.run.last_step)
    ]
