"""Polynomials of every degree in one x, from one pass: exact fits, their errors, and the problem that descent sees."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import blas, lapack

from linreg._linalg.factor import Factor
from linreg._linalg.rank import Rank
from linreg._linalg.refine import ALWAYS_REFINED_ROWS, solve
from linreg.arrays import EPS, LARGEST, Floats, Indices, as_count, largest
from linreg.descent import ScaledProblem
from linreg.errors import InputError
from linreg.features.labels import name_of
from linreg.features.summary import drawn_rows
from linreg.fit.folds import Folds, Split, Splitter, folds_by_value
from linreg.least_squares import LeastSquares
from linreg.limits import MAX_DEGREE
from linreg.polynomial.degree_choice import ErrorsByDegree
from linreg.polynomial.exact import PolynomialFit, as_points, factor_in, refined_fit, require_degree
from linreg.polynomial.newton import NewtonBasis
from linreg.problem import Problem, with_rows
from linreg.words.degrees import Swing, power_name

_WORST_FOLD_CONDITION = 1e10  # past this a fold's fit has under six digits; a singular one lands here too
_FURTHEST_SWING = 0.25  # of the points' range. A straight line through x² passes below them by a sixth of it.


class PowerOverflow(InputError):
    """Powers of x are too large to square."""


class Degrees:
    """The points (x, y), ready to be fitted at any degree from 1 to `most`."""

    def __init__(self, x: ArrayLike, y: ArrayLike, name: str = "", target: str = "") -> None:
        self.name, self.target = name or name_of(x, "x"), target or name_of(y, "y")
        self.x, self.y = as_points(x, y, self.name, self.target)
        self.basis = NewtonBasis.through(self.x, MAX_DEGREE)
        require_degree(self.basis, 1, self.name)
        self.most = self.basis.degree
        self.low, self.high = float(self.x.min()), float(self.x.max())
        self.y_range = float(self.y.min()), float(self.y.max())
        # Where curves are drawn and checked: closer together at the ends, where a high degree swings most.
        self.grid = self.low + (self.high - self.low) * (1 - np.cos(np.linspace(0, np.pi, 201))) / 2
        self.centre = round_near(float(self.x.mean()), float(self.x.std()) / 20)
        self.folds = Folds(folds_by_value(self.x), lambda rows: factor_in(self.basis, self.x[rows], self.y[rows]))
        self._extreme_x = {centre: _extreme_values(self.x - centre) for centre in (0.0, self.centre)}
        self._fits: dict[int, PolynomialFit] = {}
        self._powers: dict[tuple[int, bool], Powers] = {}

    def __repr__(self) -> str:
        return f"Degrees 1 to {self.most} of '{self.name}' for '{self.target}', on {len(self.x):,} rows"

    @classmethod
    def of(cls, problem: Problem | ScaledProblem) -> "Degrees":
        """From a problem with one feature."""
        problem = with_rows(problem)
        return cls(problem.X, problem.y, problem.names[0], problem.target)

    def fit(self, degree: int) -> PolynomialFit:
        """On many rows the curve is good to about ten digits; `fit_polynomial` also makes each coefficient so."""
        degree = self._checked(degree)
        if degree not in self._fits:
            basis, factor = self.basis.truncated(degree), self._up_to(degree)
            if len(self.x) <= ALWAYS_REFINED_ROWS:
                fit = refined_fit(basis, factor, self.x, self.y)
            else:
                fit = PolynomialFit(basis, solve(factor))
            self._fits[degree] = replace(fit, name=self.name, target=self.target)
        return self._fits[degree]

    def curve(self, degree: int, x: Floats, without_fold: int | None = None) -> Floats:
        """The exact curve at x, quickly and well enough to draw. NaN if the rows left cannot fix this degree."""
        factor = self.folds.whole if without_fold is None else self.folds.training[without_fold]
        used = slice(self._checked(degree) + 1)  # the first columns of an R factor are the factor of those columns
        if without_fold is None:
            weights = blas.dtrsv(factor.R[used, used], factor.R[used, -1])
        else:
            weights = self._every_degree(factor)[used, degree]
        columns = self.basis.truncated(degree).columns(x) - factor.shift[:degree]
        return factor.shift[-1] + weights[0] + columns @ weights[1:]

    @cached_property
    def curves(self) -> Floats:
        """The exact curves on `grid`, with a row for each degree from 0."""
        mean = np.full(len(self.grid), self.folds.whole.mean[-1])
        return np.array([mean, *(self.curve(degree, self.grid) for degree in range(1, self.most + 1))])

    def swing(self, curve: Floats) -> Swing | None:
        """How far a curve on `grid` goes, if it strays well above or below all of the points."""
        low, high = self.y_range
        furthest = float(curve[abs(curve - (low + high) / 2).argmax()])
        strays = max(furthest - high, low - furthest) > _FURTHEST_SWING * (high - low)
        return Swing(furthest, low, high) if strays else None

    @cached_property
    def edge_fold(self) -> int:
        """The fold that holds the largest x. Without it, a high degree has the most room to go wrong."""
        largest_x = self.x.argmax()
        return next(fold for fold, rows in enumerate(self.folds.rows) if largest_x in rows)

    def powers(self, degree: int, centred: bool = False) -> "Powers":
        """Its minimum is the exact fit's, which rounded powers would lose."""
        degree = self._checked(degree)
        if (degree, centred) not in self._powers:
            self._powers[degree, centred] = Powers(self, degree, centred)
        return self._powers[degree, centred]

    def in_powers(self, factor: Factor, degree: int, centred: bool, rows: Indices | None = None) -> Factor:
        """A factor from `folds`, rewritten for the features x, x², …. Their ranges are those of `rows`, or of all."""
        centre = self.centre if centred else 0.0
        x = self._extreme_x[centre] if rows is None else _extreme_values(self.x[rows] - centre)
        if abs(degree * np.log10(abs(self._extreme_x[centre]).max())) > np.log10(LARGEST) - 10:
            remedy = "Lower the degree or change its units." if centred else "Centre x first, or lower the degree."
            raise PowerOverflow(f"'{self.name}' to the power {degree} is beyond what a number can hold. {remedy}")
        factor = factor.select(np.arange(degree))
        shift = np.append(np.zeros(degree), factor.shift[-1])
        R = factor.shifted(shift)
        R[:-1, :-1] = R[:-1, :-1] @ self.basis.truncated(degree).of_powers(centre)
        extremes = x[:, None] ** np.arange(1, degree + 1)
        low, high = np.append(extremes.min(axis=0), factor.low[-1]), np.append(extremes.max(axis=0), factor.high[-1])
        return Factor(factor.m, R, shift, low, high)

    def example_values(self) -> Floats:
        """Up to four of the values of x, from the smallest to the largest."""
        return np.unique(np.quantile(self.x, [0, 1 / 3, 2 / 3, 1], method="nearest"))

    @cached_property
    def drawn_rows(self) -> Indices:
        """The rows that a chart shows. Those at the ends of x bend a polynomial most, so they are always among them."""
        return np.union1d(drawn_rows(len(self.x)), [largest(self.x, 5), largest(-self.x, 5)])

    @cached_property
    def errors(self) -> ErrorsByDegree:
        # R's last column holds what each further degree explains of y, and then what none does.
        shares = self.folds.whole.R[1:, -1] ** 2
        training = np.sqrt([shares[degree:].sum() / len(self.x) for degree in range(self.most + 1)])
        squares = sum(map(self._validation_squares, self.folds.training, self.folds.held))
        validation = np.sqrt(squares / len(self.x))
        rounding = np.sqrt(2 * LeastSquares(self._up_to(1), ["x"], Rank.full(np.arange(1))).cost_floor)
        for errors in training, validation:
            errors[errors < rounding] = 0.0
        return ErrorsByDegree(len(self.x), training, validation, list(map(self.swing, self.curves)))

    def _validation_squares(self, training: Factor, held: Factor) -> Floats:
        """For each degree, the summed squared errors on the held rows of the fit to the training rows."""
        R = held.shifted(training.shift)
        return np.square(R[:, :-1] @ self._every_degree(training) - R[:, -1:]).sum(axis=0)

    def _every_degree(self, factor: Factor) -> Floats:
        """A column of weights for each degree from 0. They are NaN from the first that these rows cannot fix."""
        R = factor.R
        norms = np.linalg.norm(R, axis=0) + np.sqrt(factor.m) * abs(np.append(0.0, factor.shift)) + 1e-300
        weights = np.zeros((self.most + 1, self.most + 1))
        for degree in range(self.most + 1):
            used = slice(degree + 1)
            if lapack.dtrcon(R[used, used] / norms[used])[0] * _WORST_FOLD_CONDITION < 1:
                weights[:, degree:] = np.nan
                break
            weights[used, degree] = blas.dtrsv(R[used, used], R[used, -1])
        return weights

    def _checked(self, degree: int) -> int:
        degree = as_count(degree, "The degree", MAX_DEGREE)
        require_degree(self.basis, degree, self.name)
        return degree

    def _up_to(self, degree: int) -> Factor:
        return self.folds.whole.select(np.arange(degree))


class Powers(LeastSquares):
    """The problem with features x, x², …, from `Degrees.powers`. If centred, they are powers of x − `centre`."""

    def __init__(self, degrees: Degrees, degree: int, centred: bool = False) -> None:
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


def _extreme_values(x: Floats) -> Floats:
    """Any power of x is largest and smallest at the ends of x, or at the x that is nearest to 0."""
    return np.array([x.min(), x.max(), x[abs(x).argmin()]])


def round_near(value: float, slack: float) -> float:
    """A number with few digits that is within `slack` of the value."""
    return round(value, -int(np.floor(np.log10(slack)))) + 0.0
