"""The frames of a slider over the learning rate, for a run beside the exact fit."""

from collections.abc import Sequence

from linreg.charts.agreement import agreement_curve
from linreg.charts.cost_curves import POINTS
from linreg.charts.motion.frames import Change, Frame
from linreg.descent import Setup, at_each_rate
from linreg.descent.closed_form.contraction import spread_steps
from linreg.fit import digits_by_weight, normal_equation, parameter_texts
from linreg.words.agreement import match_headline
from linreg.words.numbers import in_full

AGREEMENT = "distance-from-exact"


def agreement_frames(setup: Setup, alphas: Sequence[float], parameters: int) -> list[Frame]:
    """For b and the first weights, up to `parameters`, the cells hold the run's value and then its matching digits."""
    exact, steps, frames = normal_equation(setup.scaled), spread_steps(0, setup.num_iters, POINTS), []
    for run in at_each_rate(setup, alphas):
        cells, least = ["–"] * 2 * parameters, None
        if not run.diverged:
            digits, values = digits_by_weight(run.model, exact), parameter_texts(run.model, exact, first=parameters)
            cells, least = [str(cell) for pair in zip(values, digits, strict=False) for cell in pair], min(digits)
        change = Change(AGREEMENT, 0, {"y": agreement_curve(run, exact, steps)})
        headline = match_headline(run.num_iters, least)
        frames.append(Frame(run.alpha, f"α = {in_full(run.alpha)}", [change], headline=headline, cells=cells))
    return frames
