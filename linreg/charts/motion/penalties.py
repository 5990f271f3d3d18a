"""The frames of a slider over a penalty's λ."""

from collections.abc import Sequence

from linreg.charts.motion.frames import Change, Frame, SliderView
from linreg.charts.penalties.path import ErrorsPanel, WeightsPanel, fit_panel, penalty_errors, penalty_fit
from linreg.fit.penalties.path import PenaltyPath
from linreg.words.numbers import number

PENALTY_FIT, PENALTY_ERRORS, PENALTY_WEIGHTS = "penalty-fit", "penalty-errors", "penalty-weights"


def penalty_view(path: PenaltyPath, lambda_: float | None = None) -> SliderView:
    """The fit beside its errors, starting at this λ or the best."""
    lambda_ = lambda_ or path.best
    charts = {PENALTY_FIT: penalty_fit.spec(path, lambda_), PENALTY_ERRORS: penalty_errors.spec(path, lambda_)}
    return SliderView("Penalty strength λ", charts, penalty_frames(path, sorted({*path.lambdas, lambda_})), lambda_)


def penalty_frames(
    path: PenaltyPath, lambdas: Sequence[float] | None = None, with_weights: bool = False
) -> list[Frame]:
    """A frame for each λ of the path, or for each of these."""
    fits = path.fits if lambdas is None else path.at(*lambdas)
    moving = {PENALTY_FIT: fit_panel(path).moving(fits), PENALTY_ERRORS: ErrorsPanel(path).moving(fits)}
    if with_weights:
        moving[PENALTY_WEIGHTS] = WeightsPanel(path).moving(fits)
    frames = []
    for index, finding in enumerate(path.findings(fits)):
        lambda_ = float(fits.lambdas[index])
        changes = [Change(name, -1, values[index]) for name, values in moving.items()]
        frames.append(Frame(lambda_, f"λ = {number(lambda_)}", changes, headline=(finding.lead, finding.detail)))
    return frames
