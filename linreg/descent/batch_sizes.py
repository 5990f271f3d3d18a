"""Plain descent at one rate on batches of several sizes, and what would reduce their noise."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from numpy.typing import ArrayLike

from linreg.arrays import as_rate
from linreg.descent.diagnosis import hover_cause, outcome
from linreg.descent.objective import ScaledProblem
from linreg.descent.rates import typable
from linreg.descent.run import Run, Verdict
from linreg.descent.stepping import check_room_to_step, check_work
from linreg.descent.sweeping import checked_setup, named_runs_summary, run_alone, run_together
from linreg.least_squares import LeastSquares
from linreg.words.display import Displayed, Summary
from linreg.words.numbers import in_full, in_steps
from linreg.words.optimisers import NoiseFinding, NoiseRemedy, batch_name

BATCH_SIZES = (1, 8, 64, 512)
_CLEARLY_LOWER = 0.8  # of the late gap
_ABOUT_AS_HIGH = 1.5  # times the late gap on all rows, of which noise is then under a third


@dataclass(frozen=True, repr=False)
class BatchComparison(Displayed):
    runs: tuple[Run, ...]  # from the smallest batch to all the rows
    followed: Run  # the one that the finding is about
    slower: Run  # that run at a third of its rate
    decaying: Run  # and with cosine decay

    @cached_property
    def finding(self) -> NoiseFinding:
        return NoiseFinding(
            batch_size=self.followed.setup.batch_size,
            schedule=self.followed.setup.schedule,
            followed=outcome(self.followed),
            hover_cause=hover_cause(self.followed),
            is_just_slow=self._is_just_slow,
            on_all_rows=outcome(self.runs[-1]),
            short_batch=self._short_batch,
            remedies=self.remedies,
        )

    @cached_property
    def remedies(self) -> tuple[NoiseRemedy, ...]:
        """Of a smaller rate, a larger batch and a schedule, those that were seen to lower the late gap."""
        found = []
        if self._helps(slower := self.slower):
            label = f"Lower the learning rate to {in_full(slower.alpha)}"
            found.append(NoiseRemedy(label, alphas=(slower.alpha,), late_gap=slower.late_gap))
        if larger := next(filter(self._helps, self.runs[self.runs.index(self.followed) + 1 :]), None):
            size, m = larger.setup.batch_size, larger.scaled.problem.m
            found.append(NoiseRemedy(f"Use {batch_name(size)}", batch_size=size or m, late_gap=larger.late_gap))
        if self._helps(self.decaying):
            found.append(NoiseRemedy("Shrink the rate over time", schedule="cosine", late_gap=self.decaying.late_gap))
        return tuple(found)

    @property
    def names(self) -> list[str]:
        return [batch_name(run.setup.batch_size) for run in self.runs]

    def summary(self) -> Summary:
        return named_runs_summary(f"After {in_steps(self.followed.num_iters)}", self.names, self.runs)

    def _helps(self, other: Run) -> bool:
        if self.followed.verdict is Verdict.CONVERGED or other.diverged:
            return False
        return other.late_gap < _CLEARLY_LOWER * self.followed.late_gap

    @property
    def _is_just_slow(self) -> bool:
        both_unfinished = self.followed.verdict is self.runs[-1].verdict is Verdict.UNFINISHED
        return both_unfinished and self.followed.late_gap < _ABOUT_AS_HIGH * self.runs[-1].late_gap

    @property
    def _short_batch(self) -> tuple[int, int] | None:
        for smaller, larger in pairwise(self.runs[:-1]):
            size, setup = larger.setup.batch_size or 1, larger.setup
            last_rows = setup.scaled.problem.m % size
            is_met_late = setup.steps_per_pass <= setup.num_iters / 10
            if is_met_late and 0 < last_rows <= size / 8 and larger.late_gap > smaller.late_gap:
                return size, last_rows
        return None


def compare_batches(
    scaled: ScaledProblem | LeastSquares,
    alpha: float | None = None,
    num_iters: int = 1000,
    start: tuple[ArrayLike, float] | None = None,
    batch_size: int | None = 8,
    schedule: str = "constant",
    seed: int = 0,
) -> BatchComparison:
    """Batches of 1, 8, 64, 512, `batch_size` and all the rows. With no rate, one that single rows can usually bear."""
    followed = checked_setup(scaled, num_iters, start, None, batch_size, schedule, seed)
    followed = followed.at(gentle_rate(followed.scaled) if alpha is None else as_rate(alpha))
    m = followed.scaled.problem.m
    sizes = sorted({min(size, m) for size in (*BATCH_SIZES, followed.batch_size or m, m)})
    check_work(replace(followed, batch_size=1), 3)
    check_room_to_step(followed, 3, kept=len(sizes) + 2)

    trials = run_together([followed, followed.at(typable(followed.alpha / 3)), replace(followed, schedule="cosine")])
    setups = [checked_setup(scaled, num_iters, start, None, size, schedule, seed).at(followed.alpha) for size in sizes]
    return BatchComparison(tuple(trials[0] if setup == followed else run_alone(setup) for setup in setups), *trials)


def gentle_rate(scaled: ScaledProblem) -> float:
    """A round rate at which a step on an average row goes at most a quarter of the way to fitting it."""
    most = 0.25 / float(scaled.spectrum.curvatures.sum())
    power = math.floor(math.log10(most))
    return float(f"3e{power}" if most >= float(f"3e{power}") else f"1e{power}")
