"""The problem with features x, x², …, which can be cross-validated without losing the digits of high powers."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from linreg._linalg.factor import Factor
from linreg._linalg.rank import Rank
from linreg.arrays import EPS, Floats, Indices
from linreg.descent.objective import ScaledProblem
from linreg.errors import InputError
from linreg.fit.folds import Split, Splitter
from linreg.least_squares import LeastSquares
from linreg.words.degrees import Swing, power_name

if TYPE_CHECKING:
    from linreg.polynomial.degrees import Degrees


class Powers(LeastSquares):
    """`Degrees.powers` makes these. If it is centred, its features are powers of x − `centre`."""

    def __init__(self, degrees: "Degrees", degree: int, centred: bool = False) -> None:
        names = [power_name(power) for power in range(1, degree + 1)]
        super().__init__(degrees.in_powers(degrees.folds.whole, degree, centred), names, Rank.full(np.arange(degree)))
        self.degrees, self.target = degrees, degrees.target
        self.centre = degrees.centre if centred else 0.0
        self.splitter = _PowerSplitter(self, centred)

    def scaled(self, scaling: str = "zscore") -> ScaledProblem:
        return ScaledProblem(self, scaling)

    @cached_property
    def estimates(self) -> tuple[Floats, Floats]:
        """The exact polynomial's coefficients. The R factor of high powers could vouch for none of their digits."""
        fit = self.degrees.fit(self.n)
        values, errors = fit.converted(fit.basis.in_powers(self.centre))
        return fit.in_powers(self.centre), errors + EPS * abs(values)

    def rows_at(self, x: Floats) -> Floats:
        """The features at each x, as a model of this problem takes them."""
        return (np.asarray(x)[..., None] - self.centre) ** np.arange(1, self.n + 1)

    def curves(self, weights: Floats) -> Floats:
        """The curve on `degrees.grid` for each row of weights, with b at its best."""
        return self.target_mean + weights @ self._centred_grid

    @cached_property
    def _centred_grid(self) -> Floats:
        return (self.rows_at(self.degrees.grid) - self.mean).T


class _PowerSplitter(Splitter):
    """The folds merge in the well-conditioned basis of `Degrees`, and only then become powers."""

    def __init__(self, powers: Powers, centred: bool) -> None:
        super().__init__(powers.degrees.folds, powers.names)
        self.powers, self.degrees, self.degree, self.centred = powers, powers.degrees, powers.n, centred

    def unpenalised_error(self, scaling: str) -> float:
        """NaN if some fold has too few distinct x to fix this degree."""
        return float(self.degrees.errors.validation[self.degree])

    def unpenalised_weights(self, split: Split, scaling: str) -> Floats:
        raise InputError("Without a penalty, a few rows cannot fix the powers of x. Give a λ above 0.")

    def swing(self, weights: Floats | None) -> Swing | None:
        if weights is None:
            return self.degrees.errors.swings[self.degree]
        return self.degrees.swing(self.powers.curves(weights))

    def split(self, training: Factor, held: Factor, training_rows: Sequence[Indices]) -> Split:
        # A fold is scaled by the ranges of its own rows.
        training = self.degrees.in_powers(training, self.degree, self.centred, np.concatenate(training_rows))
        varying = np.flatnonzero(training.low[:-1] < training.high[:-1])
        held = self.degrees.in_powers(held, self.degree, self.centred)
        return Split(LeastSquares(training, self.names, Rank.full(varying)), held)
