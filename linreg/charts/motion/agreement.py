"""The frames of a slider over the learning rate, for a run beside the exact fit."""

from collections.abc import Sequence

from linreg.charts.agreement import agreement_curve
from linreg.charts.motion.frames import Change, Frame
from linreg.charts.motion.rate_slider import rate_text
from linreg.descent import Run, Setup, at_each_rate
from linreg.fit import digits_by_weight, explain_agreement, normal_equation, parameter_texts

AGREEMENT = "distance-from-exact"


def agreement_frames(setup: Setup, alphas: Sequence[float], parameters: int) -> list[Frame]:
    """Each has the `agreement_cells` of the first so many parameters."""
    frames = []
    for run in at_each_rate(setup, alphas):
        finding, change = explain_agreement(run), Change(AGREEMENT, 0, agreement_curve(run))
        headline, cells = (finding.lead, finding.detail), agreement_cells(run, parameters)
        frames.append(Frame(run.alpha, rate_text(run), [change], headline=headline, cells=cells))
    return frames


def agreement_cells(run: Run, parameters: int) -> list[str]:
    """For b and then each weight: the run's value, and how many of its digits match the exact one."""
    exact = normal_equation(run.scaled)
    if run.diverged:
        return ["–"] * 2 * parameters
    pairs = zip(parameter_texts(run.model, exact, first=parameters), digits_by_weight(run.model, exact), strict=False)
    return [str(cell) for pair in pairs for cell in pair]
