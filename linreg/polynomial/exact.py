"""The exact polynomial fit: solved in a well-conditioned basis, and turned into powers of x with exact fractions."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from linreg._linalg import rounding
from linreg._linalg.factor import Factor, factorise
from linreg._linalg.refine import ALWAYS_REFINED_ROWS, TOLERATED_ERROR, Solution, refine, solve
from linreg.arrays import LARGEST, Floats, as_count, require_finite
from linreg.errors import InputError
from linreg.features.labels import Placeholder, as_examples, as_pandas, in_order, name_of
from linreg.features.target import require_varying_target
from linreg.limits import MAX_DEGREE
from linreg.polynomial.newton import NewtonBasis
from linreg.words.degrees import power_name
from linreg.words.display import Displayed, Summary
from linreg.words.numbers import number

_CHUNK_ROWS = 50_000  # the basis is built this many rows at a time, to bound memory
_MOST_PESSIMISTIC = 1000  # times the real error, for an estimate of it


@dataclass(frozen=True, eq=False, repr=False)
class PolynomialFit(Displayed):
    basis: NewtonBasis
    solution: Solution
    name: str = field(default=Placeholder("x"), kw_only=True)
    target: str = field(default="y", kw_only=True)
    # Of a perfect fit: the coefficients, with 0 for each that the rounding of the data explains.
    cleared: Floats | None = field(default=None, kw_only=True)

    @property
    def degree(self) -> int:
        return self.basis.degree

    @cached_property
    def coefficients(self) -> Floats:
        """Of 1, x, x², …"""
        values = self.in_powers()
        if not np.isfinite(values).all():
            raise InputError("The coefficients of plain powers overflow. Centre x or change its units first.")
        return values

    def in_powers(self, centre: float = 0.0, width: float = 1.0) -> Floats:
        """Coefficients of 1, u, u², … for u = (x − centre) / width. One that its own error could explain is 0."""
        is_plain = (centre, width) == (0, 1)
        if is_plain and self.cleared is not None:
            return self.cleared.copy()
        values, errors = self.converted(self.basis.plain_powers if is_plain else self.basis.in_powers(centre, width))
        return np.where(np.isfinite(values) & (abs(values) <= errors), 0.0, values)

    def converted(self, polynomials: list[list[Fraction]]) -> tuple[Floats, Floats]:
        """Coefficients and their estimated errors, given the basis as `NewtonBasis.in_powers` writes it."""
        values, errors = [], []
        for power in range(self.degree + 1):
            shares = [polynomial[power] for polynomial in polynomials[power : self.degree + 1]]
            weights = self.solution.exact[power:]
            values.append(_rounded(sum((a * b for a, b in zip(shares, weights, strict=True)), Fraction())))
            errors.append(
                sum(abs(_rounded(a)) * float(b) for a, b in zip(shares, self.solution.errors[power:], strict=True))
            )
        return np.array(values), np.array(errors)

    def predict(self, x: Any) -> Floats:
        """Accurate even where evaluating `coefficients` would cancel away every digit."""
        given = as_pandas(x)
        x = in_order(given, [self.name], "x")
        if isinstance(given, pd.DataFrame) and x.shape[1] != 1:
            raise InputError(f"A polynomial takes one column of x, but got {x.shape[1]}.")
        if isinstance(given, pd.DataFrame | pd.Series):
            x = x.ravel()
        require_finite(x, "x")
        with np.errstate(over="ignore"):
            return self.basis.evaluate(self.solution.rounded, x)[()]

    def summary(self) -> Summary:
        terms = ["1", *map(power_name, range(1, self.degree + 1))]
        rows = [[term, number(value, 10)] for term, value in zip(terms, self.in_powers(), strict=True)]
        title = f"Polynomial of degree {self.degree} for '{self.target}'"
        return Summary(
            title if self.name == "x" else f"{title}, where x is '{self.name}'", ["Term", "Coefficient"], rows
        )


def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int) -> PolynomialFit:
    """The least-squares polynomial of this degree."""
    degree = as_count(degree, "The degree", MAX_DEGREE)
    x, y = as_pandas(x), as_pandas(y)
    name, target = name_of(x, "x"), name_of(y, "y")
    x, y = as_points(x, y, name, target)
    basis = NewtonBasis.through(x, degree)
    require_degree(basis, degree, name)
    factor = factor_in(basis, x, y)
    if len(x) > ALWAYS_REFINED_ROWS:
        rough = PolynomialFit(basis, solve(factor), name=name, target=target)
        if _is_accurate(rough, x, y):
            return rough
    return replace(refined_fit(basis, factor, x, y), name=name, target=target)


def refined_fit(basis: NewtonBasis, factor: Factor, x: Floats, y: Floats) -> PolynomialFit:
    fit = PolynomialFit(basis, refine(factor, lambda rows: basis.precise_rows(x[rows]), y))
    spread = float(np.linalg.norm(factor.R[1:, -1]))
    if fit.solution.residual_norm > rounding.COARSEST * spread:
        return fit
    return _without_surplus_powers(fit, factor, x, y)


def factor_in(basis: NewtonBasis, x: Floats, y: Floats) -> Factor:
    names = ["x"] * basis.degree + ["y"]
    return reduce(Factor.merged, (factorise(basis.columns(x[rows]), y[rows], names) for rows in _chunks(len(x))))


def as_points(x: ArrayLike, y: ArrayLike, name: str, target: str) -> tuple[Floats, Floats]:
    columns, y = as_examples(x, y)
    if columns.shape[1] != 1:
        raise InputError(f"A polynomial takes one column of x, but got {columns.shape[1]}.")
    x = np.ascontiguousarray(columns[:, 0])
    require_finite(x, f"Column '{name}'")
    require_finite(y, f"Column '{target}'")
    require_varying_target(target, len(y), y.min(), y.max())
    if abs(x).max() > LARGEST or 0 < np.ptp(x) < 1 / LARGEST:
        raise InputError(f"Column '{name}' is too large or too small to take powers of. Change its units.")
    return x, y


def require_degree(basis: NewtonBasis, degree: int, name: str) -> None:
    if basis.degree == 0:
        raise InputError(f"'{name}' has only one distinct value, so no curve can be fitted. Choose another column.")
    if degree > basis.degree:
        raise InputError(
            f"Degree {degree} needs {degree + 1} distinct values of '{name}', and there are {basis.degree + 1}. "
            f"Choose degree {basis.degree} or lower."
        )


def _is_accurate(fit: PolynomialFit, x: Floats, y: Floats) -> bool:
    """Whether every coefficient is good enough without refinement, which is ten times as slow as the fit."""
    values, estimates = fit.converted(fit.basis.plain_powers)
    tolerated = TOLERATED_ERROR * abs(values)
    if (estimates <= tolerated).all():
        return True
    if not (estimates <= _MOST_PESSIMISTIC * tolerated).all():
        return False
    # An exact fit leaves residuals that no polynomial explains, so a fit to them measures the real error.
    leftover = PolynomialFit(fit.basis, solve(factor_in(fit.basis, x, y - fit.predict(x))))
    return bool((abs(leftover.converted(fit.basis.plain_powers)[0]) <= tolerated / 2).all())


def _without_surplus_powers(fit: PolynomialFit, factor: Factor, x: Floats, y: Floats) -> PolynomialFit:
    """A perfect fit, less the powers that only the rounding of the data calls for."""
    R, weights = factor.R[:-1, :-1], fit.solution.rounded
    inverse = lapack.dtrtri(R)[0]
    in_x, in_y = rounding.rounding_of(x), rounding.rounding_of(y)
    coarsest = rounding.COARSEST * float(y.std())

    def slack_in_rows() -> Iterator[tuple[Floats, Floats]]:
        for rows in _chunks(len(x)):
            slack = in_x * abs(x[rows] * fit.basis.slope(weights, x[rows])) + in_y * abs(y[rows])
            Q = inverse[0] + (fit.basis.columns(x[rows]) - factor.shift[:-1]) @ inverse[1:]
            yield Q, np.minimum(slack, coarsest)

    # Surplus degrees go first, by fitting again: far from zero, their rounding noise swamps every lower coefficient.
    reach, allowed = rounding.reach_of_rounding(np.eye(len(R)), slack_in_rows())
    gains = abs(R @ weights)  # from 1 on, what each degree adds to the fitted values
    needed = max((degree for degree in range(1, fit.degree + 1) if gains[degree] > reach[degree]), default=1)
    if needed < fit.degree:
        lower = refined_fit(fit.basis.truncated(needed), factor.select(np.arange(needed)), x, y)
        return _padded(lower, fit.basis)

    to_powers = np.zeros(R.shape)
    for k, polynomial in enumerate(fit.basis.plain_powers):
        to_powers[: k + 1, k] = [_rounded(share) for share in polynomial]
    to_weights = inverse.copy()
    to_weights[0] -= factor.shift[:-1] @ inverse[1:]
    with np.errstate(over="ignore", invalid="ignore"):
        values, influence = fit.in_powers(), to_powers @ to_weights
        reach, allowed = rounding.reach_of_rounding(influence, slack_in_rows())
    if not np.isfinite([values, reach]).all():
        return fit
    return replace(fit, cleared=rounding.zero_rounding_noise(values, influence, reach, allowed))


def _padded(fit: PolynomialFit, basis: NewtonBasis) -> PolynomialFit:
    """The same curve in a longer basis."""
    zeros, solution = np.zeros(basis.degree - fit.degree), fit.solution
    longer = replace(
        solution,
        origin=np.concatenate([solution.origin[:-1], zeros, solution.origin[-1:]]),
        high=np.append(solution.high, zeros),
        low=np.append(solution.low, zeros),
        error=np.append(solution.error, zeros),
    )
    return PolynomialFit(basis, longer, cleared=np.append(fit.in_powers(), zeros))


def _chunks(rows: int) -> Iterator[slice]:
    return (slice(start, start + _CHUNK_ROWS) for start in range(0, rows, _CHUNK_ROWS))


def _rounded(value: Fraction) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf
