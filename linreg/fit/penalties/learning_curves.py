"""Learning curves: the training and validation errors, against the number of training rows."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats, as_penalty
from linreg.descent.objective import ScaledProblem
from linreg.errors import InputError
from linreg.fit.folds import Split, splitter_of, training_squares
from linreg.fit.penalties.path import PenaltyPath
from linreg.fit.penalties.solvers import PenaltySolver, root_mean_square
from linreg.words.display import Displayed, Summary
from linreg.words.numbers import in_full, number
from linreg.words.penalties import LearningFinding

_SIZES = 8
_MOST_GROWTH = 100  # from the fewest rows to the most


@dataclass(frozen=True, eq=False, repr=False)
class LearningCurve(Displayed):
    """Errors are root mean squares over all the folds. The last entry is cross-validation itself."""

    kind: str
    lambda_: float
    rows: Floats  # that a fold trains on, on average
    training_errors: Floats
    errors: Floats  # validation errors

    @property
    def finding(self) -> LearningFinding:
        return LearningFinding(self.lambda_, float(self.training_errors[-1]), float(self.errors[-1]))

    def summary(self) -> Summary:
        figures = zip(self.rows, self.training_errors, self.errors, strict=True)
        rows = [[f"{size:,.0f}", number(training, 4), number(validation, 4)] for size, training, validation in figures]
        title = f"Learning curve of {self.kind} at λ = {in_full(self.lambda_)}"
        return Summary(title, ["Rows", "Training error", "Validation error"], rows)


def learning_curve(path: PenaltyPath, lambda_: float | None = None) -> LearningCurve:
    """At this λ, or at the best. Each fold trains on more and more of the other folds' rows, keeping λ/m fixed."""
    if not isinstance(path, PenaltyPath):
        raise InputError('learning_curve takes a path: call it as learning_curve(penalty_path(scaled, "ridge")).')
    lambda_ = path.best if lambda_ is None else as_penalty(lambda_)
    problem, splitter = path.problem, splitter_of(path.problem)
    strength = lambda_ / problem.m

    def fit(split: Split) -> Floats:
        if not strength:
            return splitter.unpenalised_weights(split, path.scaled.scaling)
        scaled = ScaledProblem(split.training, path.scaled.scaling)
        return PenaltySolver(scaled, path.kind, down_to=strength).weights(np.array([strength]))

    rows, training, validation = [], [], []
    for splits in [*map(splitter.with_fewer_rows, _smaller_folds(problem.m // len(splitter.splits))), splitter.splits]:
        fitted = [(split, fit(split)) for split in splits]
        trained_on = sum(split.training.m for split in splits)
        rows.append(trained_on / len(splits))
        training.append(np.sum([training_squares(split.training, w) for split, w in fitted]) / trained_on)
        validation.append(np.sum([split.validation_squares(w) for split, w in fitted]) / problem.m)
    errors = (root_mean_square(np.array(squares), problem) for squares in (training, validation))
    return LearningCurve(path.kind, lambda_, np.array(rows), *errors)


def _smaller_folds(size: int) -> list[int]:
    counts = np.geomspace(max(size / _MOST_GROWTH, 1), size, _SIZES)
    return sorted({round(count) for count in counts} - {size})
