"""What an R factor says about its data: means, deviations, dependent columns and the minimum cost."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from linreg._linalg.factor import Factor
from linreg._linalg.rank import Rank, find_rank
from linreg._linalg.refine import Solution, solve
from linreg.arrays import Floats
from linreg.features.recipe import Recipe
from linreg.model import Anchor, Model
from linreg.words.names import listed


class LeastSquares:
    """A regression problem without its rows. Pass `rank` where it is known better than the factor can tell."""

    target = "y"
    recipe: Recipe | None = None  # for a problem made from a table

    def __init__(self, factor: Factor, names: Sequence[str], rank: Rank | None = None) -> None:
        self.factor = factor
        self.names = tuple(names)
        self.m, self.n = factor.m, len(self.names)
        centred = factor.R[1:, 1:]
        mean, std = factor.mean, np.sqrt(np.einsum("ij,ij->j", centred, centred) / self.m)
        self.mean, self.std, self.low, self.high = mean[:-1], std[:-1], factor.low[:-1], factor.high[:-1]
        self.target_mean, self.target_std = float(mean[-1]), float(std[-1])
        self.rank = rank or find_rank(factor, self.mean, self.std)
        self.varying = self.rank.columns  # those that descent runs on
        self.basis = factor.select(self.rank.independent)

    @property
    def constant_columns(self) -> tuple[str, ...]:
        return tuple(self.names[j] for j in np.setdiff1d(np.arange(self.n), self.varying))

    @cached_property
    def dependent_columns(self) -> tuple[tuple[str, ...], ...]:
        """Groups of columns in which some follow exactly from the others."""
        return tuple(tuple(self.names[j] for j in group) for group in self.rank.groups())

    @property
    def unique(self) -> bool:
        return not len(self.rank.redundant)

    @property
    def too_few_rows(self) -> bool:
        """Whether there are more parameters than rows. Then any columns at all would be dependent."""
        return self.m < len(self.varying) + 1

    @property
    def findings(self) -> list[str]:
        """Sentences on constant columns, and on why the weights are not unique: too few rows, or dependent columns."""
        found = []
        if constant := self.constant_columns:
            verb = "is constant, so it is" if len(constant) == 1 else "are constant, so they are"
            found.append(f"{listed(constant)} {verb} left out and given weight 0.")
        if self.too_few_rows:
            parameters = len(self.varying) + 1
            return [*found, f"{self.m:,} rows cannot fix {parameters} parameters, so the weights are not unique."]
        found += [
            f"{listed(group, 8)} are dependent: some follow exactly from the others, so their weights are not unique."
            for group in self.dependent_columns[:5]
        ]
        if more := self.dependent_columns[5:]:
            found.append(f"So are {listed([name for group in more for name in group], 8)}.")
        return found

    @property
    def baseline_cost(self) -> float:
        """The cost of always guessing the mean."""
        return self.target_std**2 / 2

    @property
    def cost_floor(self) -> float:
        """Costs below this are rounding, and read as 0. The second term guards a target far from zero."""
        return min(1e-24 * (self.baseline_cost + self.target_mean**2 / 2), 1e-12 * self.baseline_cost)

    @cached_property
    def min_cost(self) -> float:
        cost = float(self.basis.R[-1, -1]) ** 2 / (2 * self.m)
        return cost if cost >= self.cost_floor else 0.0

    def model(self, parameters: Floats, at_mean: float) -> Model:
        """The model with this b and w, which predicts `at_mean` for the average row."""
        w, b = parameters[1:], float(parameters[0])
        anchor = Anchor(self.mean, float(at_mean), w.copy(), b)
        return Model(w, b, self.names, target=self.target, recipe=self.recipe, anchor=anchor)

    def r_squared(self, cost: float) -> float:
        return 1 - cost / self.baseline_cost

    @property
    def centred_rows(self) -> tuple[Floats, Floats]:
        """A and t for which |Aw − t|² / 2 is the cost above its minimum, with b at its best and w for `varying`."""
        R = self.basis.R[1:-1] / math.sqrt(self.m)
        independent, t = R[:, 1:-1], R[:, -1]
        if self.unique:
            return independent, t
        A = np.zeros((len(R), self.n))
        A[:, self.rank.independent] = independent
        A[:, self.rank.redundant] = independent @ self.rank.mixes
        return A[:, self.varying], t

    @cached_property
    def correlations(self) -> Floats:
        """Between the varying features and, last, the target."""
        columns = self.factor.R[1:, np.append(self.varying, self.n) + 1]
        columns = columns / np.linalg.norm(columns, axis=0)
        return np.clip(columns.T @ columns, -1.0, 1.0)

    @cached_property
    def inverse(self) -> Floats:
        """The inverse of the basis's R factor. Times its own transpose, it is (AᵀA)⁻¹ about the basis's shift."""
        return lapack.dtrtri(self.basis.R[:-1, :-1])[0]

    @cached_property
    def solution(self) -> Solution:
        """The least-squares fit on the independent columns."""
        return solve(self.basis)

    @cached_property
    def estimates(self) -> tuple[Floats, Floats]:
        """b and the weights of the independent columns at the minimum, and the error that each may have.

        None is made 0. With no rows to refine against, errors can pass the weights while the fit itself is good.
        """
        return self.solution.doubles, self.solution.errors

    @cached_property
    def influence(self) -> Floats:
        """A row for b and for each independent weight. Times its own transpose, it is (AᵀA)⁻¹ for A = [1 X]."""
        influence = self.inverse.copy()
        influence[0] -= self.basis.shift[:-1] @ self.inverse[1:]
        return influence
