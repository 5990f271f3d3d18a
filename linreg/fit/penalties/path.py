"""Every λ at once: the weights, and the error on the training rows and on held-out rows."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg._linalg.homotopy import Knots
from linreg.arrays import Floats, as_penalty
from linreg.descent.objective import ScaledProblem
from linreg.errors import InputError
from linreg.fit.exact import normal_equation
from linreg.fit.penalties.lasso import lasso, without_penalty
from linreg.fit.penalties.penalty_benefit import judge_gain, uneven_scales
from linreg.fit.penalties.solvers import Solved, root_mean_square
from linreg.fit.penalties.splits import splitter_of, training_squares
from linreg.least_squares import LeastSquares
from linreg.model import Model
from linreg.words.display import Displayed, Summary
from linreg.words.finding import Remedy
from linreg.words.numbers import in_full, number
from linreg.words.penalties import PenaltyFinding, Survivors

_COUNT = 100
_LEAST_RANGE = 1e4  # from the smallest λ to the largest
_MOST_WIDENINGS = 4
_NEXT_TO_NONE = 1e-9  # of the smallest λ
_MOST_CANCELLING = 1e11


@dataclass(frozen=True, eq=False)
class PenaltyFits:
    """An entry for each λ. Errors are root mean squares, in the target's units."""

    lambdas: Floats
    weights: Floats  # scaled, a row for each λ
    training_errors: Floats
    errors: Floats  # on held-out rows


class PenaltyPath(Displayed):
    """`lambdas` rise from a λ that changes next to nothing to one that leaves next to nothing."""

    def __init__(self, scaled: ScaledProblem, kind: str) -> None:
        self.scaled, self.kind, self.problem = scaled, kind, scaled.problem
        if not len(self.problem.varying):
            raise InputError("Every feature is constant, so there is no weight to penalise. Choose one that varies.")
        self._whole = Solved(scaled, kind)
        self._splitter = splitter_of(self.problem)
        self._folds = [Solved(ScaledProblem(split.training, scaled.scaling), kind) for split in self._splitter.splits]
        fits = self._on_a_grid_around_the_best()
        self.lambdas, self.weights = fits.lambdas, fits.weights
        self.training_errors, self.errors = fits.training_errors, fits.errors
        self.best = float(self.lambdas[self.errors.argmin()])

    def at(self, *lambdas: float) -> PenaltyFits:
        """The same figures at any other λ."""
        m, asked = self.problem.m, np.array([as_penalty(lambda_) for lambda_ in lambdas])
        penalised = asked > 0
        weights, errors = np.empty((len(asked), self.problem.n)), np.empty(len(asked))
        weights[penalised] = self._whole.scaled_weights(asked[penalised] / m)
        errors[penalised] = root_mean_square(self._held_out_squares(asked[penalised]).sum(axis=0) / m, self.problem)
        if not penalised.all():
            weights[~penalised] = normal_equation(self.scaled).w * self.scaled.divisor
            errors[~penalised] = self.unpenalised_error
        return self._fits(asked, weights, errors)

    def model(self, lambda_: float | None = None) -> Model:
        """Fitted to all the rows at this λ, or at the best."""
        lambda_ = self.best if lambda_ is None else lambda_
        if self.kind == "lasso":
            return lasso(self.scaled, lambda_)
        return normal_equation(self.scaled.penalised(lambda_))

    def predictions(self, X: Floats, weights: Floats) -> Floats:
        """For rows of encoded features, by each row of scaled weights."""
        return self.problem.target_mean + (weights / self.scaled.divisor) @ (X - self.problem.mean).T

    @cached_property
    def unpenalised_error(self) -> float:
        """On held-out rows. NaN for powers of x that some fold has too few distinct x to fix."""
        error = self._splitter.unpenalised_error(self.scaled.scaling)
        return float(root_mean_square(np.square(error), self.problem))

    @cached_property
    def mean_error(self) -> float:
        """Of guessing the mean, on held-out rows."""
        squares = [split.held_out_squares(np.zeros((1, self.problem.n))) for split in self._splitter.splits]
        return math.sqrt(np.sum(squares) / self.problem.m)

    @cached_property
    def leaves_at(self) -> Floats:
        """For each feature, the λ from which its weight stays exactly 0. Ridge has no such λ, and gives infinity."""
        solver, lambdas = self._whole.solver, np.zeros(self.problem.n)
        lambdas[self.problem.varying] = solver.last_in_use * self.problem.m if isinstance(solver, Knots) else np.inf
        return lambdas

    @cached_property
    def finding(self) -> PenaltyFinding:
        squares = self._held_out_squares(self.lambdas)
        uneven = uneven_scales(self.scaled)
        return PenaltyFinding(
            gain=judge_gain(squares, self.problem.m, self.unpenalised_error, self.mean_error),
            kind=self.kind,
            best=self.best,
            error=float(self.errors.min()),
            unpenalised_error=self.unpenalised_error,
            mean_error=self.mean_error,
            training_error=float(self.training_errors[self.errors.argmin()]),
            unpenalised_training_error=math.sqrt(2 * self.problem.min_cost),
            makes_unique=self.kind == "ridge" and not self.problem.unique,
            survivors=self._survivors() if self.kind == "lasso" else None,
            uneven=uneven,
            remedies=(Remedy("Use z-scores", scaling="zscore"),) if uneven else (),
        )

    def summary(self) -> Summary:
        shown = np.union1d(np.arange(0, len(self.lambdas), 11), [self.errors.argmin()])
        rows = [
            [
                in_full(self.lambdas[at]),
                number(self.training_errors[at], 4),
                number(self.errors[at], 4),
                str(np.count_nonzero(self.weights[at])),
                "best" if self.lambdas[at] == self.best else "",
            ]
            for at in shown
        ]
        title = f"{self.kind.capitalize()} at {len(shown)} of {len(self.lambdas)} values of λ"
        return Summary(title, ["λ", "Training error", "Held-out error", "Features", ""], rows)

    def _on_a_grid_around_the_best(self) -> PenaltyFits:
        m = self.problem.m
        spans = [each.solver.span for each in (self._whole, *self._folds) if len(each.scaled.problem.varying)]
        lows, highs = zip(*spans, strict=True)
        high = min(max(highs) * m, 1e300) or 1.0
        low = max(min(min(lows) * m, high / _LEAST_RANGE), 1e-280)
        for _ in range(_MOST_WIDENINGS):
            lambdas = _typable_grid(low, high)
            weights = self._whole.scaled_weights(lambdas / m)
            lost = lambdas[self._lost_to_rounding(weights)]
            if len(lost):
                return self.at(*_typable_grid(min(lost[-1], high / _LEAST_RANGE), high))
            totals = self._held_out_squares(np.append(low * _NEXT_TO_NONE, lambdas)).sum(axis=0)
            next_to_none, squares = totals[0], totals[1:]
            best_lies_lower = squares.argmin() == 0 and squares[0] < next_to_none * (1 - 1e-12)
            if not best_lies_lower:
                break
            low /= 100
        return self._fits(lambdas, weights, root_mean_square(squares / m, self.problem))

    def _lost_to_rounding(self, weights: Floats) -> np.ndarray:
        """Whether a row of weights cancels so much, as for powers of a year, that its errors lose their digits."""
        effects = abs(weights) @ (self.problem.std / self.scaled.divisor)
        return effects > _MOST_CANCELLING * self.problem.target_std

    def _fits(self, lambdas: Floats, weights: Floats, errors: Floats) -> PenaltyFits:
        mean_squares = training_squares(self.problem, weights / self.scaled.divisor) / self.problem.m
        return PenaltyFits(lambdas, weights, root_mean_square(mean_squares, self.problem), errors)

    def _held_out_squares(self, lambdas: Floats) -> Floats:
        """A row for each fold. Folds keep λ/m as it is on the whole table."""
        strengths, pairs = lambdas / self.problem.m, zip(self._splitter.splits, self._folds, strict=True)
        return np.array([split.held_out_squares(fold.weights(strengths)) for split, fold in pairs])

    def _survivors(self) -> Survivors:
        names, at_best = self.problem.names, self.weights[self.errors.argmin()]
        first_out = np.argsort(self.leaves_at, kind="stable")
        return Survivors(
            kept=tuple(names[j] for j in np.flatnonzero(at_best)),
            leaves_at=tuple((names[j], float(self.leaves_at[j])) for j in first_out),
            some_return=bool((self.leaves_at[at_best == 0] > self.best).any()),
        )


def penalty_path(problem: LeastSquares | ScaledProblem, kind: str = "ridge") -> PenaltyPath:
    """Fits "ridge" or "lasso" at 100 values of λ, and cross-validates each. The folds' rows are read once."""
    return PenaltyPath(without_penalty(problem, "penalty_path"), kind)


def _typable_grid(low: float, high: float) -> Floats:
    """To three figures, so that typing a λ from a page repeats its fit."""
    first, step = math.log10(low), (math.log10(high) - math.log10(low)) / (_COUNT - 1)
    return np.array([float(f"{10 ** (first + step * k):.2e}") for k in range(_COUNT)])
