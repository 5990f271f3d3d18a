"""How well a model predicts: its scores on the training rows, and on rows that it was not trained on."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.descent import sweep
from linreg.descent.objective import ScaledProblem
from linreg.errors import InputError
from linreg.fit.folds import splitter_of
from linreg.fit.predicting.predictor import Fit, Predictor, as_predictor
from linreg.least_squares import LeastSquares
from linreg.problem import Problem, with_rows


@dataclass(frozen=True)
class Scores:
    rmse: float
    mae: float
    r_squared: float

    @classmethod
    def of(cls, residuals: Floats, problem: LeastSquares) -> "Scores":
        mean_square = float(residuals @ residuals) / len(residuals)
        if mean_square / 2 < problem.cost_floor:
            return cls(0.0, 0.0, 1.0)
        r_squared = problem.r_squared(mean_square / 2)
        return cls(mean_square**0.5, float(abs(residuals).mean()), r_squared if abs(r_squared) > 1e-12 else 0.0)

    @classmethod
    def on_training_rows(cls, problem: Problem, fit: Predictor | None = None) -> "Scores":
        """With no fit, the scores of always guessing the mean."""
        return cls.of(fit.residuals if fit else problem.y - problem.target_mean, problem)


class CrossValidation:
    """Retrains on all folds but one, scaling included, and predicts the one left out."""

    def __init__(self, problem: Problem | ScaledProblem) -> None:
        self.problem = with_rows(problem)
        splitter = splitter_of(self.problem)
        self._held_rows = splitter.folds.rows
        self._training = [split.training for split in splitter.splits]

    def of_mean(self) -> Scores:
        """The validation scores of always guessing the mean."""
        return self._scores(fold.target_mean for fold in self._training)

    def of(self, fit: Fit) -> Scores | None:
        """The validation scores, or None if a run diverges on a fold, whose limit differs from the whole table's."""
        fit = as_predictor(fit)
        if (fit.problem.m, fit.problem.names) != (self.problem.m, self.problem.names):
            raise InputError("This fit is of another table. Cross-validate it on the problem that it was fitted to.")
        retrained = [_retrained(fit, fold) for fold in self._training]
        if any(each.diverged for each in retrained):
            return None
        # Each model predicts every row, which is quicker than copying out the rows that it was not trained on.
        return self._scores(each.model.evaluate(self.problem.X) for each in retrained)

    def _scores(self, predictions: Iterable[Floats | float]) -> Scores:
        """Each fold's predictions are judged on the rows that it left out."""
        folds = zip(predictions, self._held_rows, strict=True)
        return Scores.of(np.concatenate([(self.problem.y - guess)[rows] for guess, rows in folds]), self.problem)


def _retrained(fit: Predictor, fold: LeastSquares) -> Predictor:
    """The same way of fitting, on fewer rows. λ/m stays the same, so that the penalty weighs as much against them."""
    share = fold.m / fit.problem.m
    scaled = ScaledProblem(fold, fit.scaled.scaling, fit.scaled.penalty * share)
    if fit.run is None:
        return Predictor(scaled, fit.lasso * share)
    setup, start = fit.run.setup, fit.run.scaled_weights_at(0)
    if setup.batch_size:
        raise InputError("A run on batches cannot be cross-validated, as the folds keep no rows. Use all the rows.")
    (run,) = sweep(scaled, [setup.alpha], setup.num_iters, start, optimiser=setup.optimiser, schedule=setup.schedule)
    return Predictor(run)
