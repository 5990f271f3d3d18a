"""The frames of a slider over a polynomial's degree or its learning rate, and of a player over its steps."""

from dataclasses import replace

from linreg.charts.error_curves import degree_errors
from linreg.charts.motion.frames import Change, Frame, SliderView, step_frames
from linreg.charts.motion.rate_slider import RateCharts, rate_text
from linreg.charts.polynomials import DESCENT, PLAIN, CurveArea, CurveOptions, polynomial
from linreg.descent import at_each_rate
from linreg.polynomial import Degrees, PolynomialRun
from linreg.words.degrees import columns_text

POLYNOMIAL, DEGREE_ERRORS = "polynomial", "error-by-degree"


def degree_view(fit: PolynomialRun, options: CurveOptions = PLAIN) -> SliderView:
    """The curve beside its errors."""
    charts = {POLYNOMIAL: polynomial.spec(fit, *options), DEGREE_ERRORS: degree_errors.spec(fit.degrees, fit.degree)}
    return SliderView("Degree", charts, resting_on(fit, degree_frames(fit.degrees, options)), fit.degree)


def degree_frames(degrees: Degrees, options: CurveOptions) -> list[Frame]:
    """The exact curve of every degree, with its verdict. Gradient descent is run only where the slider rests."""
    area, frames = CurveArea(degrees, options), []
    for degree in range(1, degrees.most + 1):
        changes = [Change(POLYNOMIAL, place, values) for place, values in area.exact(degree).items()]
        changes += [Change(DEGREE_ERRORS, -1, {"x": [degree, degree]}), Change(POLYNOMIAL, DESCENT, area.descent(None))]
        finding, text = degrees.errors.finding(degree), f"Degree {degree} uses {columns_text(degree)}"
        frames.append(Frame(degree, text, changes, headline=finding.headline))
    return frames


def resting_on(fit: PolynomialRun, frames: list[Frame]) -> list[Frame]:
    """The `degree_frames`, of which the run's own leaves the charts as they were drawn."""
    headline = fit.finding.headline
    return [replace(frame, changes=(), headline=headline) if frame.value == fit.degree else frame for frame in frames]


def polynomial_rate_frames(fit: PolynomialRun, options: CurveOptions, costs: RateCharts) -> list[Frame]:
    """A frame for each learning rate, which moves the cost curve and gradient descent's curve."""
    area, frames = CurveArea(fit.degrees, options), []
    for run in at_each_rate(fit.run.setup, sorted({*costs.rates, fit.run.alpha})):
        other, changes = replace(fit, run=run), costs.cost_changes(run)
        if run.alpha != fit.run.alpha:  # at rest, this slider leaves the curve to the degree's slider
            changes = [*changes, Change(POLYNOMIAL, DESCENT, area.descent(other))]
        frames.append(Frame(run.alpha, rate_text(run), changes, headline=other.finding.headline))
    return frames


def polynomial_frames(fit: PolynomialRun, options: CurveOptions) -> list[Frame]:
    """Gradient descent's curve at each step, for a player."""
    area = CurveArea(fit.degrees, options)
    return [
        replace(frame, changes=[Change(POLYNOMIAL, DESCENT, {"y": area.drawable(fit.curve(area.x, int(frame.value)))})])
        for frame in step_frames(fit.run.last_step)
    ]
