"""What descent minimises: the cost of a scaled problem, perhaps with an L2 penalty."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from linreg._linalg.ridge import RidgeSolver
from linreg.arrays import Floats, Indices, as_floats, as_penalty
from linreg.descent.closed_form.spectrum import Spectrum, find_spectrum, stand_in_rows
from linreg.errors import InputError
from linreg.features.labels import in_order
from linreg.least_squares import LeastSquares
from linreg.model import Model
from linreg.scaling import SCALING_RULES, Scaler
from linreg.words.names import INTERCEPT
from linreg.words.numbers import in_full, number

# By scaling. With 500 features a spectrum takes a second, and many findings ask what another scaling would do.
_SPECTRA: WeakKeyDictionary[LeastSquares, dict[str, Spectrum]] = WeakKeyDictionary()
# Makes each θ a matrix of one row, so that a run is rounded alike whichever rates are stepped with it.
_ONE_BY_ONE = np.s_[..., None, :]


@dataclass(frozen=True, repr=False)
class ScaledProblem:
    """J = Σ error² / 2m + λ Σ w² / 2m, on the features (x − offset) / divisor.

    Its parameters θ are b, then the weights of the columns that vary. Methods take one θ, or a row for each of many.
    """

    problem: LeastSquares
    scaling: str
    penalty: float = 0.0

    def __post_init__(self) -> None:
        as_penalty(self.penalty)
        self.scaler  # noqa: B018  (refuses an unknown scaling now, not at first use)

    def __repr__(self) -> str:
        penalty = f", λ = {in_full(self.penalty)}" if self.penalty else ""
        return (
            f"{SCALING_RULES[self.scaling].title}{penalty}: {self.problem.m:,} × {self.problem.n}, "
            f"minimum cost {number(self.min_cost)}, rate limit {number(self.alpha_limit, 4)}"
        )

    def rescaled(self, scaling: str) -> "ScaledProblem":
        return ScaledProblem(self.problem, scaling, self.penalty)

    def penalised(self, lambda_: float) -> "ScaledProblem":
        """The same problem with ridge's penalty on the scaled weights. b stays free."""
        return ScaledProblem(self.problem, self.scaling, lambda_)

    # The cost bowl

    @cached_property
    def spectrum(self) -> Spectrum:
        if self.penalty:
            return find_spectrum(self.problem, self.scaler, self.penalty)
        known = _SPECTRA.setdefault(self.problem, {})
        if self.scaling not in known:
            known[self.scaling] = find_spectrum(self.problem, self.scaler, 0.0)
        return known[self.scaling]

    @property
    def minimum(self) -> Floats:
        """The θ of least cost. Where many reach it, the shortest, which is where descent from zero ends."""
        if not self.penalty:
            return self.spectrum.directions @ self.spectrum.minimum
        # Solved without b and without the penalty's own rows, which rounding swamps at a tiny or a huge λ.
        rows, targets = stand_in_rows(self.problem, self.scaler)
        (w,) = RidgeSolver(rows[1:, 1:], targets[1:]).at(np.array([self.penalty / self.problem.m]))
        return np.append(targets[0] - rows[0, 1:] @ w, w)

    @cached_property
    def min_cost(self) -> float:
        return self.problem.min_cost + (self.spectrum.lift if self.penalty else 0.0)

    @property
    def tolerance(self) -> float:
        """A run has converged once its cost is this close to the minimum."""
        return 1e-4 * self.min_cost + 1e-9 * self.problem.baseline_cost

    @property
    def alpha_limit(self) -> float:
        """Plain descent converges at every learning rate below this, and at no other."""
        return 2 / float(self.spectrum.curvatures[0])

    @property
    def elongation(self) -> float:
        """How many times longer than wide the bowl is."""
        return float(np.sqrt(self.spectrum.curvatures[0]) / np.sqrt(self.spectrum.curvatures[-1]))

    def distances(self, theta: Floats) -> Floats:
        """How far there is to go from θ to the minimum, along each direction of the bowl."""
        return self.spectrum.distances(theta)

    def gap(self, theta: Floats) -> Floats:
        """The cost above the minimum."""
        return self.gap_shares(theta).sum(axis=-1)

    def gap_shares(self, theta: Floats) -> Floats:
        """Each direction's part of the gap. A distance alone may be too large to square."""
        return (self.distances(theta) * np.sqrt(self.spectrum.curvatures / 2)) ** 2

    def cost(self, theta: Floats) -> Floats:
        return self.min_cost + self.gap(theta)

    def gradient(self, theta: Floats) -> Floats:
        """The gradient on all the rows, without reading them.

        It equals the plain Xᵀ(Xθ − y) / m that `gradient_on` computes. That is the Hessian times θ − minimum, and along
        each of the Hessian's eigenvectors the product is just the eigenvalue times the distance.
        """
        spectrum = self.spectrum
        return ((spectrum.minimum - theta[_ONE_BY_ONE] @ spectrum.directions) @ self._slopes)[..., 0, :]

    def gradient_on(self, rows: Floats, targets: Floats, theta: Floats) -> Floats:
        """The gradient on some `examples`. The penalty's part has the whole table's m, so batches average to it."""
        errors = theta[_ONE_BY_ONE] @ rows.T - targets
        gradient = (errors @ rows)[..., 0, :] / len(rows)
        if self.penalty:
            gradient[..., 1:] += self.penalty / self.problem.m * theta[..., 1:]
        return gradient

    def examples(self, chosen: Indices) -> tuple[Floats, Floats]:
        """These rows in scaled units, each led by a 1 for b, and their targets."""
        problem, varying = self.problem, self.problem.varying
        if not (hasattr(problem, "X") and hasattr(problem, "y")):
            raise InputError("This problem has kept no rows to draw batches from. Make one with Problem(X, y).")
        X = problem.X[chosen]
        X -= self.offset
        X /= self.divisor
        rows = np.ones((len(chosen), len(varying) + 1))
        rows[:, 1:] = X if len(varying) == problem.n else X[:, varying]
        return rows, problem.y[chosen]

    @cached_property
    def _slopes(self) -> Floats:
        """A row for each direction: the gradient for each unit of distance still to go along it."""
        return -self.spectrum.curvatures[:, None] * self.spectrum.directions.T

    # Between scaled units and the data's own

    @cached_property
    def scaler(self) -> Scaler:
        return Scaler.of(self.problem, self.scaling)

    @property
    def offset(self) -> Floats:
        return self.scaler.offset

    @property
    def divisor(self) -> Floats:
        return self.scaler.divisor

    def transform(self, X: ArrayLike) -> Floats:
        """Raw rows in scaled units. Constant columns pass through unchanged."""
        return self.scaler.transform(X)

    @property
    def parameter_names(self) -> list[str]:
        return [INTERCEPT, *(self.problem.names[j] for j in self.problem.varying)]

    def parameters(self, w: ArrayLike, b: float) -> Floats:
        """θ from a scaled weight for every column."""
        w = np.atleast_1d(in_order(w, self.problem.names, "w"))
        intercept = as_floats(b, "b")
        if w.shape != (self.problem.n,) or intercept.size != 1 or not np.isfinite(np.append(intercept, w)).all():
            raise InputError(f"A start needs a finite b and {self.problem.n} finite weights, but got w={w}, b={b}.")
        return np.append(intercept, w[self.problem.varying])

    def weights(self, theta: Floats) -> Floats:
        """A scaled weight for every column; 0 for a constant one."""
        w = np.zeros((*theta.shape[:-1], self.problem.n))
        w[..., self.problem.varying] = theta[..., 1:]
        return w

    def unscale(self, theta: Floats) -> Floats:
        """b, then w, in the data's own units."""
        w = self.weights(theta) / self.divisor
        b = theta[..., 0] - w @ self.offset
        return np.concatenate([b[..., None], w], axis=-1)

    def theta_of(self, model: Model) -> Floats:
        b = model.evaluate(self.offset[None])  # scaled features are all 0 at the offset
        return np.append(b, (model.w * self.divisor)[self.problem.varying])

    def model(self, theta: Floats) -> Model:
        parameters = self.unscale(theta)
        at_mean = theta[0] + (self.problem.mean - self.offset) @ parameters[1:]
        return self.problem.model(parameters, at_mean)


def as_scaled(problem: LeastSquares | ScaledProblem) -> ScaledProblem:
    """A bare problem counts as unscaled."""
    if isinstance(problem, ScaledProblem):
        return problem
    if isinstance(problem, LeastSquares):
        return ScaledProblem(problem, "none")
    raise InputError(f'Expected a problem, such as Problem(X, y).scaled("zscore"), but got a {type(problem).__name__}.')
