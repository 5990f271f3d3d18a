"""Every λ at once: the weights, and the training and validation errors."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg._linalg.homotopy import Knots
from linreg.arrays import Floats, as_penalty
from linreg.descent.objective import ScaledProblem
from linreg.errors import InputError
from linreg.fit.exact import normal_equation
from linreg.fit.folds import chance_margin, splitter_of, training_squares
from linreg.fit.penalties.solvers import PenaltySolver, lasso, root_mean_square, without_penalty
from linreg.least_squares import LeastSquares
from linreg.model import Model
from linreg.words.degrees import Swing
from linreg.words.display import Displayed, Summary
from linreg.words.finding import Finding, Remedy
from linreg.words.numbers import in_full, number
from linreg.words.penalties import SLIGHT, Gain, KeptFeatures, LambdaFinding, PenaltyFinding, UnevenScales

_COUNT = 100
_LEAST_RANGE = 1e4  # from the smallest λ to the largest
_MOST_WIDENINGS = 4
_NEXT_TO_NONE = 1e-9  # of the smallest λ
_MOST_CANCELLING = 1e11
_UNEVEN = 2  # times the standard deviation, which is four times ridge's penalty for the same effect


@dataclass(frozen=True, eq=False)
class PenaltyFits:
    """An entry for each λ. Errors are root mean squares, in the target's units."""

    lambdas: Floats
    weights: Floats  # scaled, a row for each λ
    training_errors: Floats
    errors: Floats  # validation errors
    swings: list[Swing | None]  # for a curve that strays from the points


class PenaltyPath(Displayed):
    """`lambdas` rise from a λ that changes next to nothing to one that leaves next to nothing."""

    def __init__(self, scaled: ScaledProblem, kind: str) -> None:
        self.scaled, self.kind, self.problem = scaled, kind, scaled.problem
        if not len(self.problem.varying):
            raise InputError("Every feature is constant, so there is no weight to penalise. Choose one that varies.")
        self._margin = chance_margin(self.problem.m, SLIGHT)
        self._whole = PenaltySolver(scaled, kind)
        self._splitter = splitter_of(self.problem)
        self._folds = [
            PenaltySolver(ScaledProblem(split.training, scaled.scaling), kind) for split in self._splitter.splits
        ]
        self.fits = fits = self._on_a_grid_around_the_best()
        self.lambdas, self.weights = fits.lambdas, fits.weights
        self.training_errors, self.errors = fits.training_errors, fits.errors
        # A curve can swing away where there are no points, and then no error shows it. The last is always flat.
        self._candidates = np.flatnonzero([*(swing is None for swing in fits.swings[:-1]), True])
        self.best_index = int(self._candidates[self.errors[self._candidates].argmin()])
        self.best = float(self.lambdas[self.best_index])

    def at(self, *lambdas: float) -> PenaltyFits:
        """The same figures at any other λ."""
        m, asked = self.problem.m, np.array([as_penalty(lambda_) for lambda_ in lambdas])
        penalised = asked > 0
        weights, errors = np.empty((len(asked), self.problem.n)), np.empty(len(asked))
        weights[penalised] = self._whole.weights(asked[penalised] / m)
        errors[penalised] = root_mean_square(self._validation_squares(asked[penalised]).sum(axis=0) / m, self.problem)
        if not penalised.all():
            weights[~penalised] = normal_equation(self.scaled).w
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
        """The validation error with no penalty. NaN for powers of x that some fold has too few distinct x to fix."""
        error = self._splitter.unpenalised_error(self.scaled.scaling)
        return float(root_mean_square(np.square(error), self.problem))

    @cached_property
    def mean_error(self) -> float:
        """The validation error of guessing the mean."""
        squares = [split.validation_squares(np.zeros((1, self.problem.n))) for split in self._splitter.splits]
        return math.sqrt(np.sum(squares) / self.problem.m)

    @cached_property
    def leaves_at(self) -> Floats:
        """For each feature, the λ from which its weight stays exactly 0. Ridge has no such λ, and gives infinity."""
        solver, lambdas = self._whole.solver, np.zeros(self.problem.n)
        lambdas[self.problem.varying] = solver.last_in_use * self.problem.m if isinstance(solver, Knots) else np.inf
        return lambdas

    @cached_property
    def finding(self) -> PenaltyFinding:
        uneven, at_best = self._uneven_scales(), self.best_index
        return PenaltyFinding(
            gain=self._gain(),
            kind=self.kind,
            best=self.best,
            error=float(self.errors[at_best]),
            unpenalised_error=self.unpenalised_error,
            mean_error=self.mean_error,
            swings_without=bool(self._splitter.swing(None)),
            makes_unique=self.kind == "ridge" and not self.problem.unique,
            survivors=self._kept_features(self.weights[at_best]),
            uneven=uneven,
            remedies=(Remedy("Use z-scores", scaling="zscore"),) if uneven else (),
        )

    def finding_at(self, lambda_: float) -> Finding:
        """How this λ compares with the best. At the best itself, what the penalty gains."""
        return self.findings(self.at(lambda_))[0]

    def findings(self, fits: PenaltyFits) -> list[Finding]:
        return [self.finding if each.lambda_ == self.best else each for each in self.compared(fits)]

    def compared(self, fits: PenaltyFits) -> list[LambdaFinding]:
        least = float(self.errors[self.best_index])
        figures = zip(fits.lambdas.tolist(), fits.errors.tolist(), fits.swings, fits.weights, strict=True)
        return [
            LambdaFinding(lambda_, error, self.best, least, self._margin, swing, self._kept_features(weights))
            for lambda_, error, swing, weights in figures
        ]

    def summary(self) -> Summary:
        shown = np.union1d(np.arange(0, len(self.lambdas), 11), [self.best_index])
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
        return Summary(title, ["λ", "Training error", "Validation error", "Features", ""], rows)

    def _on_a_grid_around_the_best(self) -> PenaltyFits:
        m = self.problem.m
        spans = [each.solver.span for each in (self._whole, *self._folds) if len(each.scaled.problem.varying)]
        lows, highs = zip(*spans, strict=True)
        high = min(max(highs) * m, 1e300) or 1.0
        low = max(min(min(lows) * m, high / _LEAST_RANGE), 1e-280)
        for _ in range(_MOST_WIDENINGS):
            lambdas = _typable_grid(low, high)
            weights = self._whole.weights(lambdas / m)
            # Weights can cancel so much, as for powers of a year, that the errors lose their digits.
            lost = lambdas[abs(weights) @ self.problem.std > _MOST_CANCELLING * self.problem.target_std]
            if len(lost):
                return self.at(*_typable_grid(min(lost[-1], high / _LEAST_RANGE), high))
            totals = self._validation_squares(np.append(low * _NEXT_TO_NONE, lambdas)).sum(axis=0)
            next_to_none, squares = totals[0], totals[1:]
            best_lies_lower = squares.argmin() == 0 and squares[0] < next_to_none * (1 - 1e-12)
            if not best_lies_lower:
                break
            low /= 100
        return self._fits(lambdas, weights, root_mean_square(squares / m, self.problem))

    def _fits(self, lambdas: Floats, weights: Floats, errors: Floats) -> PenaltyFits:
        """`weights` are in the data's own units."""
        training = root_mean_square(training_squares(self.problem, weights) / self.problem.m, self.problem)
        swings = [self._splitter.swing(w if lambda_ else None) for lambda_, w in zip(lambdas, weights, strict=True)]
        return PenaltyFits(lambdas, weights * self.scaled.divisor, training, errors, swings)

    def _validation_squares(self, lambdas: Floats) -> Floats:
        """A row for each fold. Folds keep λ/m as it is on the whole table."""
        strengths, pairs = lambdas / self.problem.m, zip(self._splitter.splits, self._folds, strict=True)
        return np.array([split.validation_squares(fold.weights(strengths)) for split, fold in pairs])

    def _gain(self) -> Gain:
        squares = self._validation_squares(self.lambdas[self._candidates])
        least, unpenalised, mean = self.errors[self.best_index], self.unpenalised_error, self.mean_error
        # The least of many errors is partly luck. So each fold is also scored at the λ that the others would pick.
        picks = (squares.sum(axis=0) - squares).argmin(axis=1)
        fair = math.sqrt(squares[np.arange(len(squares)), picks].sum() / self.problem.m)
        needs_a_penalty = math.isnan(unpenalised) or self._splitter.swing(None)

        if needs_a_penalty and unpenalised * self._margin < min(least, mean):
            return "doubtful"
        if least * self._margin >= mean and (needs_a_penalty or unpenalised * (1 - SLIGHT) >= mean):
            return "only the mean"
        if fair * self._margin < unpenalised:
            return "clear"
        if needs_a_penalty:
            return "makes a fit" if fair * self._margin < mean else "only the mean"
        return "nothing" if least >= unpenalised * (1 - SLIGHT) else "unclear"

    def _uneven_scales(self) -> UnevenScales | None:
        """Unscaled, a feature with a small spread needs a large weight, and so pays the most."""
        varying, std, names = self.problem.varying, self.problem.std, self.problem.names
        narrowest, widest = varying[std[varying].argmin()], varying[std[varying].argmax()]
        is_uneven = self.scaled.scaling == "none" and std[widest] >= _UNEVEN * std[narrowest]
        return UnevenScales(names[narrowest], names[widest]) if is_uneven else None

    def _kept_features(self, weights: Floats) -> KeptFeatures | None:
        if self.kind != "lasso":
            return None
        kept = np.flatnonzero(weights)
        leaves_at = tuple(self.leaves_at[kept].tolist())
        return KeptFeatures(tuple(self.problem.names[j] for j in kept), leaves_at, self.problem.n)


def penalty_path(problem: LeastSquares | ScaledProblem, kind: str = "ridge") -> PenaltyPath:
    """Fits "ridge" or "lasso" at 100 values of λ, and cross-validates each. The folds' rows are read once."""
    return PenaltyPath(without_penalty(problem, "penalty_path"), kind)


def _typable_grid(low: float, high: float) -> Floats:
    """To three figures, so that typing a λ from a page repeats its fit."""
    first, step = math.log10(low), (math.log10(high) - math.log10(low)) / (_COUNT - 1)
    return np.array([float(f"{10 ** (first + step * k):.2e}") for k in range(_COUNT)])
