"""Plain descent at one rate on batches of several sizes, and what would quieten it."""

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
from linreg.descent.setup import Setup
from linreg.descent.sweeping import checked_setup, run_together
from linreg.least_squares import LeastSquares
from linreg.words.display import Displayed, Summary
from linreg.words.finding import capitalised
from linreg.words.noise import NoiseFinding, NoiseRemedy, batch_name, noise_remedy_label
from linreg.words.numbers import in_full, in_steps
from linreg.words.rates import gap_text

BATCH_SIZES = (1, 8, 64, 512)
_CLEARLY_LOWER = 0.8  # of the late gap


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
            on_all_rows=outcome(self.runs[-1]),
            short_batch=self._short_batch,
            remedies=self.remedies,
        )

    @cached_property
    def remedies(self) -> tuple[NoiseRemedy, ...]:
        """Of a smaller rate, a larger batch and a schedule, those that were seen to lower the late gap."""
        found = []
        if self._helps(self.slower):
            gap, alpha = self.slower.late_gap, self.slower.alpha
            found.append(NoiseRemedy(noise_remedy_label(f"rate {in_full(alpha)}", gap), alphas=(alpha,), late_gap=gap))
        if larger := next(filter(self._helps, self.runs[self.runs.index(self.followed) + 1 :]), None):
            gap, size = larger.late_gap, larger.setup.batch_size
            label = noise_remedy_label(batch_name(size), gap)
            found.append(NoiseRemedy(label, batch_size=size or larger.scaled.problem.m, late_gap=gap))
        if self._helps(self.decaying):
            gap = self.decaying.late_gap
            found.append(NoiseRemedy(noise_remedy_label("cosine decay", gap), schedule="cosine", late_gap=gap))
        return tuple(found)

    def summary(self) -> Summary:
        rows = [
            [capitalised(batch_name(run.setup.batch_size)), run.verdict, gap_text(run.late_gap)] for run in self.runs
        ]
        title = f"After {in_steps(self.followed.num_iters)} at α = {in_full(self.followed.alpha)}"
        note = "The late gap is the most that the cost lies above the minimum in the last tenth of the run."
        return Summary(title, ["Batch", "Verdict", "Late gap"], rows, [note])

    def _helps(self, other: Run) -> bool:
        if self.followed.verdict is Verdict.CONVERGED or other.diverged:
            return False
        return other.late_gap < _CLEARLY_LOWER * self.followed.late_gap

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
    batch_size: int = 8,
    schedule: str = "constant",
    seed: int = 0,
) -> BatchComparison:
    """Batches of 1, 8, 64, 512, `batch_size` and all the rows. With no rate, one that single rows can usually bear."""
    followed = checked_setup(scaled, num_iters, start, None, batch_size, schedule, seed)
    followed = replace(followed, alpha=gentle_rate(followed.scaled) if alpha is None else as_rate(alpha))
    slower, decaying = replace(followed, alpha=typable(followed.alpha / 3)), replace(followed, schedule="cosine")
    trials = run_together([followed, slower, decaying])

    m = followed.scaled.problem.m
    runs = []
    for size in sorted({min(size, m) for size in (*BATCH_SIZES, batch_size, m)}):
        setup = _with_batches(followed, int(size), seed)
        runs.append(trials[0] if setup == followed else run_together([setup])[0])
    return BatchComparison(tuple(runs), *trials)


def gentle_rate(scaled: ScaledProblem) -> float:
    """A round rate at which a step on an average row goes at most a quarter of the way to fitting it."""
    most = 0.25 / float(scaled.spectrum.curvatures.sum())
    power = math.floor(math.log10(most))
    return float(f"3e{power}" if most >= float(f"3e{power}") else f"1e{power}")


def _with_batches(setup: Setup, size: int, seed: int) -> Setup:
    if size == setup.scaled.problem.m:
        return replace(setup, batch_size=None, seed=0)
    return replace(setup, batch_size=size, seed=seed)
