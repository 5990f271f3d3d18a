"""The frames of a slider over a penalty's λ."""

from collections.abc import Sequence

from linreg.charts.motion.frames import Change, Frame, SliderView
from linreg.charts.penalties.path import drawn_predictions, penalty_errors, penalty_fit
from linreg.fit.penalties.path import PenaltyPath
from linreg.words.numbers import number

PENALTY_FIT, PENALTY_ERRORS, PENALTY_WEIGHTS = "penalty-fit", "penalty-errors", "penalty-weights"


def penalty_view(path: PenaltyPath, lambda_: float | None = None) -> SliderView:
    """The fit beside its errors, starting at this λ or the best."""
    lambda_ = lambda_ or path.best
    charts = {PENALTY_FIT: penalty_fit.spec(path, lambda_), PENALTY_ERRORS: penalty_errors.spec(path, lambda_)}
    return SliderView("Penalty strength", charts, penalty_frames(path, sorted({*path.lambdas, lambda_})), lambda_)


def penalty_frames(path: PenaltyPath, lambdas: Sequence[float] | None = None) -> list[Frame]:
    """A frame for each λ of the path, or for each of these."""
    fits, frames = path.fits if lambdas is None else path.at(*lambdas), []
    predictions = drawn_predictions(path, fits.weights)
    for lambda_, predicted, finding in zip(fits.lambdas.tolist(), predictions, path.findings(fits), strict=True):
        cursors = [Change(name, -1, {"x": [lambda_] * 2}) for name in (PENALTY_ERRORS, PENALTY_WEIGHTS)]
        changes = [Change(PENALTY_FIT, -1, {"y": predicted}), *cursors]
        frames.append(Frame(lambda_, f"λ = {number(lambda_)}", changes, headline=finding.headline))
    return frames
