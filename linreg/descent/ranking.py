"""Which of several runs is the best."""

import math
from collections.abc import Sequence
from dataclasses import replace

from linreg.descent.run import Run
from linreg.limits import MAX_ITERATIONS


def best_run(runs: Sequence[Run]) -> Run | None:
    """The run that is known to converge in the fewest steps. None if all diverge.

    The lowest late gap breaks a tie, which includes the case that no run is known to converge.
    """
    working = [run for run in runs if not run.diverged]
    fewest = min(map(known_steps, working), default=math.inf)
    tied = [run for run in working if known_steps(run) == fewest]
    if len(tied) == 1:
        return tied[0]
    # Where rates are too small to change a digit of the cost, the larger has still gone further.
    return min(tied, key=lambda run: (run.late_gap, -run.alpha), default=None)


def known_steps(run: Run) -> float:
    """The steps needed, or infinity where no number of them is known to be enough."""
    return math.inf if run.steps_needed is None else run.steps_needed


def stopped_before(run: Run, steps: float) -> bool:
    """Whether this stepped run ended, not converged, in fewer steps, and so might still have won."""
    return run.setup.is_stepped and run.steps_needed is None and not run.diverged and run.num_iters < steps


def run_to_convergence(run: Run) -> Run:
    """A closed form knows every step, so its run can be as long as it needs."""
    if run.setup.is_stepped or run.diverged:
        return run
    enough = math.ceil(min(1.5 * known_steps(run), MAX_ITERATIONS))
    return replace(run, setup=replace(run.setup, num_iters=max(run.num_iters, enough)))
