"""Momentum's steps to converge, over every rate and β."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats, as_rate
from linreg.descent.diagnosis import outcome
from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import Momentum
from linreg.descent.ranking import known_steps, run_to_convergence
from linreg.descent.rates import typable
from linreg.descent.run import Run
from linreg.descent.search.best_settings import (
    best_pair,
    best_rate,
    beta_with_nines,
    most_nines,
    rate_limits,
    steps_and_ceilings,
)
from linreg.descent.sweeping import named_runs_summary, run_alone
from linreg.least_squares import LeastSquares
from linreg.words.display import Displayed, Summary
from linreg.words.optimisers import PLAIN, MapFinding

# Of plain descent's limit. They are closest from 1 to 2, where momentum's own limit lies.
_SHARES_OF_THE_LIMIT = [*np.geomspace(0.01, 0.85, 28), *np.geomspace(0.93, 2.05, 24), 2.2, 2.5, 2.8]
_BETAS = 26
_FEWEST_STEPS = 50  # of a run, which otherwise goes on until it has converged
_FEWEST_NINES = 1.4  # so that the customary 0.9 is always on the map


@dataclass(frozen=True, repr=False, eq=False)
class MomentumMap(Displayed):
    alphas: Floats
    betas: Floats
    steps: Floats  # a row for each β: enough steps to converge, and the fewest unless ripples hide some; inf if none
    best: Run
    plain: Run  # at its fastest rate
    tried: Run | None = None

    @property
    def runs(self) -> list[Run]:
        return [self.best, self.plain, *([self.tried] if self.tried else [])]

    @property
    def names(self) -> list[str]:
        return ["best momentum", PLAIN, *(["your momentum"] if self.tried else [])]

    def limits(self, betas: Floats) -> Floats:
        """The rate limit at each β."""
        return rate_limits(self.best.setup, betas)

    def trying(self, alpha: float, beta: float) -> "MomentumMap":
        """With a pair of your own."""
        setup = replace(self.best.setup, alpha=as_rate(alpha), optimiser=Momentum(beta), num_iters=_FEWEST_STEPS)
        return replace(self, tried=run_to_convergence(run_alone(setup)))

    @cached_property
    def finding(self) -> MapFinding:
        best = self.best
        return MapFinding(
            alpha=best.alpha,
            beta=beta_in(best),
            steps=known_steps(best),
            plain_steps=known_steps(self.plain),
            tried=outcome(self.tried) if self.tried else None,
        )

    def summary(self) -> Summary:
        return named_runs_summary("Momentum's α and β", self.names, self.runs)


def beta_in(run: Run) -> float:
    assert isinstance(run.setup.optimiser, Momentum)
    return run.setup.optimiser.beta


def momentum_map(scaled: ScaledProblem | LeastSquares, start: tuple[ArrayLike, float] | None = None) -> MomentumMap:
    """Rates from a hundredth of plain descent's limit to past momentum's highest. Every cell's pair can be typed."""
    best = run_to_convergence(best_pair(scaled, _FEWEST_STEPS, start))
    plain = run_to_convergence(best_rate(scaled, _FEWEST_STEPS, start))
    limit = best.scaled.alpha_limit
    alphas = np.array([typable(share * limit) for share in _SHARES_OF_THE_LIMIT])
    top = max(most_nines(best.setup), _FEWEST_NINES)
    betas = np.array([beta_with_nines(nines) for nines in np.linspace(0, top, _BETAS)])
    every_alpha, every_beta = np.meshgrid(alphas, betas)
    steps, _ = steps_and_ceilings(best.setup, every_alpha.ravel(), every_beta.ravel())
    return MomentumMap(alphas, betas, steps.reshape(every_alpha.shape), best, plain)
