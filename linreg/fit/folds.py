"""Cross-validation's folds. Each is read once into an R factor, and those merge into the problems to train on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from weakref import WeakKeyDictionary

import numpy as np

from linreg._linalg.factor import Factor, factorise
from linreg.arrays import Floats, Indices
from linreg.descent.objective import ScaledProblem
from linreg.errors import InputError
from linreg.least_squares import LeastSquares
from linreg.problem import Problem
from linreg.words.degrees import Swing

FOLDS = 5


def fold_rows(m: int) -> list[Indices]:
    """The rows of each fold. They are dealt at random, since files are often sorted, but always the same way."""
    count = min(FOLDS, m)
    dealt = np.random.default_rng(0).permutation(m) % count
    return [np.flatnonzero(dealt == fold) for fold in range(count)]


def folds_by_value(x: Floats) -> list[Indices]:
    """Rows that share an x go to the same fold. Otherwise nothing would test a curve between the values of x."""
    values, codes = np.unique(x, return_inverse=True)
    if len(values) <= FOLDS:  # a low degree needs nearly all of these values, and could not be tested
        return fold_rows(len(x))
    return [np.flatnonzero(np.isin(codes, held)) for held in fold_rows(len(values))]


def chance_margin(m: int, slight: float) -> float:
    """An error on m rows is clearly larger than another if it is more than this many times as large."""
    chance = (2 * m) ** -0.5  # the relative standard error of a root mean square
    return 1 + max(slight, chance)


class Folds:
    def __init__(self, rows: list[Indices], factor_of: Callable[[Indices], Factor]) -> None:
        self.m, self.rows, self.factor_of = sum(map(len, rows)), rows, factor_of
        self.held = [factor_of(each) for each in rows]
        self.training = [reduce(Factor.merged, [*self.held[:at], *self.held[at + 1 :]]) for at in range(len(rows))]

    @cached_property
    def whole(self) -> Factor:
        return reduce(Factor.merged, self.held)


@dataclass(frozen=True, eq=False)
class Split:
    """A problem to train on, beside the rows that it has not seen."""

    training: LeastSquares
    held: Factor

    def validation_squares(self, weights: Floats) -> Floats:
        return _summed_squares(self._held_rows, weights)

    @cached_property
    def _held_rows(self) -> Floats:
        """The held rows' R factor, measured from the training rows' means. There the b that suits them is 0."""
        training = self.training.factor
        R = self.held.shifted(training.shift)
        R[0] -= R[0, 0] / training.R[0, 0] * training.R[0]  # a second step, since the means alone would round
        return R[:, 1:]


class Splitter:
    """Makes the splits of a table, whose folds hold the features themselves."""

    def __init__(self, folds: Folds, names: Sequence[str]) -> None:
        self.folds, self.names = folds, names

    @cached_property
    def splits(self) -> list[Split]:
        return self._paired(self.folds.training, self.folds.rows)

    def with_fewer_rows(self, count: int) -> list[Split]:
        """The splits when training takes at most this many rows of each fold."""
        rng = np.random.default_rng(1)
        rows = [np.sort(rng.permutation(each)[:count]) for each in self.folds.rows]
        return self._paired(Folds(rows, self.folds.factor_of).training, rows)

    def unpenalised_error(self, scaling: str) -> float:
        """The exact fit's validation error."""
        squares = [split.validation_squares(self.unpenalised_weights(split, scaling)) for split in self.splits]
        return float(np.sqrt(np.sum(squares) / self.folds.m))

    def unpenalised_weights(self, split: Split, scaling: str) -> Floats:
        """As one row. Where many fits are best, the one that gradient descent from zero finds."""
        scaled = ScaledProblem(split.training, scaling)
        return scaled.unscale(scaled.minimum)[None, 1:]

    def swing(self, weights: Floats | None) -> Swing | None:
        """How far the fit with these weights, or the exact fit, strays from the points. Only a curve can."""
        return None

    def split(self, training: Factor, held: Factor, training_rows: Sequence[Indices]) -> Split:
        return Split(LeastSquares(training, self.names), held)

    def _paired(self, training: Sequence[Factor], rows: Sequence[Indices]) -> list[Split]:
        return [
            self.split(training[fold], held, [*rows[:fold], *rows[fold + 1 :]])
            for fold, held in enumerate(self.folds.held)
        ]


_SPLITTERS: WeakKeyDictionary[Problem, Splitter] = WeakKeyDictionary()


def splitter_of(problem: LeastSquares) -> Splitter:
    """A problem's folds are read once, and then serve every penalty and scaling."""
    if hasattr(problem, "splitter"):  # the powers of x bring their own
        return problem.splitter
    if not isinstance(problem, Problem):
        raise InputError("Cross-validation needs the rows. Give it a Problem, or the powers of x from Degrees.")
    if problem not in _SPLITTERS:
        X, y, names = problem.X, problem.y, [*problem.names, problem.target]
        folds = Folds(fold_rows(problem.m), lambda rows: factorise(X[rows], y[rows], names))
        _SPLITTERS[problem] = Splitter(folds, problem.names)
    return _SPLITTERS[problem]


def training_squares(problem: LeastSquares, weights: Floats) -> Floats:
    return _summed_squares(problem.factor.R[1:, 1:], weights)


def _summed_squares(centred: Floats, weights: Floats) -> Floats:
    """The squared errors on rows that stand in for [X y], for each row of weights in the data's units."""
    errors = weights @ centred[:, :-1].T - centred[:, -1]
    return np.vecdot(errors, errors)
