"""The folds as problems to train on, each beside the rows that it has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable
from weakref import WeakKeyDictionary

import numpy as np

from linreg._linalg.factor import Factor
from linreg.arrays import Floats, Indices
from linreg.descent.objective import ScaledProblem
from linreg.errors import InputError
from linreg.fit.folds import Folds, all_but_each
from linreg.least_squares import LeastSquares
from linreg.problem import Problem


@dataclass(frozen=True, eq=False)
class Split:
    training: LeastSquares
    held: Factor

    def held_out_squares(self, weights: Floats) -> Floats:
        return _summed_squares(self._held_rows, weights)

    def training_squares(self, weights: Floats) -> Floats:
        return training_squares(self.training, weights)

    @cached_property
    def _held_rows(self) -> Floats:
        """The held-out triangle, measured from the training rows' means. There the b that suits them is 0."""
        training = self.training.factor
        R = self.held.shifted(training.shift)
        R[0] -= R[0, 0] / training.R[0, 0] * training.R[0]  # a second step, since the means alone would round
        return R[:, 1:]


def training_squares(problem: LeastSquares, weights: Floats) -> Floats:
    return _summed_squares(problem.factor.R[1:, 1:], weights)


def _summed_squares(centred: Floats, weights: Floats) -> Floats:
    """The squared misses on rows that stand in for [X y], for each row of weights in the data's units."""
    misses = weights @ centred[:, :-1].T - centred[:, -1]
    return np.vecdot(misses, misses)


class Splitter:
    """For a table, whose folds hold the features themselves."""

    def __init__(self, folds: Folds, names: Sequence[str]) -> None:
        self.folds, self.names = folds, names

    @cached_property
    def splits(self) -> list[Split]:
        return self._paired(self.folds.training, self.folds.rows)

    def growing(self, counts: Sequence[int]) -> Iterator[list[Split]]:
        """The splits when training takes only this many rows of each fold. Every row is still read once."""
        rng = np.random.default_rng(1)
        shuffled = [rng.permutation(rows) for rows in self.folds.rows]
        parts: list[Factor] = []
        for start, end in zip([0, *counts], counts, strict=False):
            more = [self.folds.factor_of(np.sort(rows[start:end])) for rows in shuffled]
            parts = list(map(Factor.merged, parts, more)) if parts else more
            yield self._paired(all_but_each(parts), [rows[:end] for rows in shuffled])

    def unpenalised_error(self, scaling: str) -> float:
        """The exact fit's root mean square miss on held-out rows."""
        squares = [split.held_out_squares(self.unpenalised_weights(split, scaling)) for split in self.splits]
        return float(np.sqrt(np.sum(squares) / self.folds.m))

    def unpenalised_weights(self, split: Split, scaling: str) -> Floats:
        """As one row. Where many fits are best, the one that descent from zero finds."""
        scaled = ScaledProblem(split.training, scaling)
        return scaled.unscale(scaled.minimum)[None, 1:]

    def split(self, training: Factor, held: Factor, training_rows: Sequence[Indices]) -> Split:
        return Split(LeastSquares(training, self.names), held)

    def _paired(self, training: Sequence[Factor], rows: Sequence[Indices]) -> list[Split]:
        return [
            self.split(training[fold], held, [*rows[:fold], *rows[fold + 1 :]])
            for fold, held in enumerate(self.folds.held)
        ]


@runtime_checkable
class HasSplitter(Protocol):
    splitter: Splitter


_SPLITTERS: WeakKeyDictionary[Problem, Splitter] = WeakKeyDictionary()


def splitter_of(problem: LeastSquares) -> Splitter:
    """A problem's folds are read once, and then serve every penalty and scaling."""
    if isinstance(problem, Problem):
        if problem not in _SPLITTERS:
            _SPLITTERS[problem] = Splitter(Folds.of(problem), problem.names)
        return _SPLITTERS[problem]
    if isinstance(problem, HasSplitter):
        return problem.splitter
    raise InputError("Cross-validation needs the rows. Give it a Problem, or the powers of x from Degrees.")
