"""Why a rate crawls, converges or blows up."""

from collections.abc import Sequence

import numpy as np

from linreg.descent.closed_form import contraction
from linreg.descent.objective import ScaledProblem
from linreg.descent.rates import Start, fastest_rate, same_but_for_rate, working_rates
from linreg.descent.run import Run, Verdict
from linreg.errors import InputError
from linreg.words.finding import Remedy
from linreg.words.names import INTERCEPT
from linreg.words.rates import Progress, RateVerdict, Remark, SweepFinding

_MOST_OF_A_DIRECTION = 0.85  # of its squared length
_FAR_TOO_SMALL = 10  # times below the limit
_WORTH_SCALING = 10  # times fewer steps
_LARGE_VALUES_LIMIT = 0.01  # only values of about 14 and more, squared, bring the limit below this


def require_plain(runs: Sequence[Run]) -> None:
    """The limit and the forecasts in this file are plain descent's."""
    if not all(run.setup.is_plain for run in runs):
        raise InputError("This speaks of plain descent on all the rows. For other runs, call linreg.explain.")


def fastest(runs: Sequence[Run]) -> Run | None:
    """The run that needs the fewest steps; among runs that all need more than 10¹², the one that got furthest."""
    require_plain(runs)
    working = [run for run in runs if not run.diverged]

    def rank(run: Run) -> tuple[float | None, float, float]:
        # Where rates are too small to change a digit of the cost, the larger has still gone further.
        return run.steps_needed, float(run.gaps_at(run.num_iters)[0]), -run.alpha

    return min(working, key=rank, default=None)


def keeps_falling(run: Run) -> bool:
    """The course's test: within this run, the cost goes down and never up."""
    if not run.diverged:
        return True
    rises = run.turns_up_at is not None and run.turns_up_at <= run.num_iters
    return not rises and run.final_cost < run.initial_cost * (1 - 1e-9)


def course_pick(runs: Sequence[Run]) -> Run | None:
    """The largest rate whose cost keeps falling for as long as it was run."""
    require_plain(runs)
    return max(filter(keeps_falling, runs), key=lambda run: run.alpha, default=None)


def remarks(runs: Sequence[Run]) -> list[Remark]:
    """For each run, what its verdict leaves unsaid."""
    best, pick = fastest(runs), course_pick(runs)
    return [
        Remark(run == best, run == pick, run.zigzags, run.bounces, run.diverged, keeps_falling(run), run.turns_up_at)
        for run in runs
    ]


def main_components(scaled: ScaledProblem, direction: int) -> list[tuple[str, float]]:
    """Up to three parameters that account for most of a direction of the bowl, largest first, with their shares."""
    vector, names = scaled.spectrum.directions[:, direction], scaled.parameter_names
    parts, accounted = [], 0.0
    for j in np.argsort(-abs(vector), kind="stable")[:3]:
        parts.append((names[j], float(vector[j])))
        accounted += vector[j] ** 2
        if accounted >= _MOST_OF_A_DIRECTION:
            break
    return parts


def names_along(scaled: ScaledProblem, direction: int) -> tuple[str, ...]:
    return tuple(name for name, _ in main_components(scaled, direction))


def slowest_direction(run: Run) -> int:
    """The direction that is last to converge from this run's start, at a rate too small to overshoot."""
    curvatures = run.scaled.spectrum.curvatures
    to_lose = contraction.log_shares(run.scaled.distances(run.start), curvatures) - np.log(run.scaled.tolerance)
    with np.errstate(over="ignore"):
        return int(np.argmax(to_lose / curvatures))


def last_to_converge(run: Run) -> int:
    """The same at this run's own rate. Near the limit that is the steepest direction, across which it zig-zags."""
    if not run.zigzags:
        return slowest_direction(run)
    curvatures = run.scaled.spectrum.curvatures
    to_lose = contraction.log_shares(run.scaled.distances(run.start), curvatures) - np.log(run.scaled.tolerance)
    lost_each_step = -contraction.log_factors(contraction.strides(run.alpha, curvatures))
    with np.errstate(over="ignore"):
        return int(np.argmax(to_lose / np.maximum(lost_each_step, 1e-300)))


def zigzag_holds_it_back(run: Run) -> bool:
    is_unfinished = run.verdict is Verdict.UNFINISHED
    return is_unfinished and bool(run.alpha * run.scaled.spectrum.curvatures[last_to_converge(run)] > 1)


def progress(run: Run) -> Progress:
    require_plain([run])
    return Progress(run.alpha, run.verdict, run.num_iters, run.steps_needed, run.scaled.alpha_limit)


def rate_verdict(run: Run) -> RateVerdict:
    return RateVerdict(progress(run), run.zigzags, run.bounces)


def steps_with_zscores(scaled: ScaledProblem, start: Start = None) -> float | None:
    """The steps of the fastest rate after z-scoring, if that is far fewer than any rate needs now.

    A start other than zero is carried over, as the same predictions.
    """
    if scaled.scaling == "zscore" or scaled.penalty:  # a penalised minimum moves with the scaling
        return None
    zscored = scaled.rescaled("zscore")
    carried = tuple(zscored.theta_of(scaled.model(np.array(start)))) if start and any(start) else None
    _, steps_now = fastest_rate(scaled, start)
    _, steps = fastest_rate(zscored, carried)
    return steps if _WORTH_SCALING * max(steps, 1) < steps_now else None


def large_values_set_the_limit(scaled: ScaledProblem) -> bool:
    is_raw = scaled.scaling == "none" and not scaled.penalty
    return is_raw and scaled.alpha_limit < _LARGE_VALUES_LIMIT and INTERCEPT not in names_along(scaled, 0)


def rates_are_too_small(run: Run) -> bool:
    return run.verdict is Verdict.UNFINISHED and run.alpha < run.scaled.alpha_limit / _FAR_TOO_SMALL


def smaller_rates_are_faster(run: Run) -> bool:
    if not zigzag_holds_it_back(run):
        return False
    rival = fastest(same_but_for_rate(run, working_rates(run.scaled)))
    return rival is not None and (rival.steps_needed or 0) < (run.steps_needed or 0)


def remedies(runs: Sequence[Run], steps_if_scaled: float | None) -> tuple[Remedy, ...]:
    """For a sweep in which no rate has converged."""
    scaled, best = runs[0].scaled, fastest(runs)
    found = []
    if best is None or rates_are_too_small(best) or smaller_rates_are_faster(best):
        found.append(Remedy("Use rates that work", alphas=working_rates(scaled)))
    if steps_if_scaled is not None:
        zscored = scaled.rescaled("zscore")
        found.append(Remedy("Scale with z-scores", scaling="zscore", alphas=working_rates(zscored)))
    return tuple(found)


def explain_sweep(runs: Sequence[Run]) -> SweepFinding:
    """Which of these rates is fastest, and what holds them back."""
    scaled, best = runs[0].scaled, fastest(runs)
    is_stuck = best is None or best.verdict is not Verdict.CONVERGED
    steps_if_scaled = steps_with_zscores(scaled, runs[0].setup.start) if is_stuck else None
    slowest = names_along(scaled, last_to_converge(best)) if best and is_stuck else ()
    return SweepFinding(
        alphas=tuple(run.alpha for run in runs),
        limit=scaled.alpha_limit,
        rows=scaled.problem.m,
        is_penalised=scaled.penalty > 0,
        best=progress(best) if best else None,
        as_fast=tuple(run.alpha for run in runs if best and run != best and run.steps_needed == best.steps_needed),
        too_small=best is not None and rates_are_too_small(best),
        steepest=names_along(scaled, 0),
        large_values=large_values_set_the_limit(scaled),
        zigzags=best is not None and zigzag_holds_it_back(best),
        slowest=slowest,
        steps_if_scaled=steps_if_scaled,
        remedies=remedies(runs, steps_if_scaled) if is_stuck else (),
    )
