"""Why a rate crawls, converges or blows up."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.descent.closed_form import contraction
from linreg.descent.objective import ScaledProblem
from linreg.descent.ranking import best_run, known_steps, stopped_before
from linreg.descent.rates import USUAL_ADAM_RATE, Start, fastest_rate, working_rates
from linreg.descent.run import Run, Verdict
from linreg.descent.sweeping import at_each_rate
from linreg.errors import InputError
from linreg.words.finding import Remedy
from linreg.words.names import INTERCEPT
from linreg.words.rates import Crawl, HoverCause, Remark, RunOutcome, RunsFinding

_MOST_OF_A_DIRECTION = 0.85  # of its squared length
_FAR_TOO_SMALL = 10  # times below the limit
_WORTH_SCALING = 10  # times fewer steps
_LARGE_VALUES_LIMIT = 0.01  # only values of about 14 and more, squared, bring the limit below this


def explain_runs(runs: Sequence[Run]) -> RunsFinding:
    """Which of these runs on one problem does best, and what holds it back."""
    runs = list(dict.fromkeys(runs))  # a rate that is listed twice is one run
    best = best_run(runs) or runs[0]
    steps, others = known_steps(best), [run for run in runs if run is not best]
    one_method = all(run.setup.at(best.alpha) == best.setup for run in others)
    crawls = filter(None, map(crawl, sorted(runs, key=lambda run: (run.alpha != USUAL_ADAM_RATE, run.alpha))))
    has_momentum = not best.setup.is_stepped and not best.setup.is_plain and not best.diverged
    finding = RunsFinding(
        alphas=tuple(run.alpha for run in runs),
        subject=outcome(best),
        one_method=one_method,
        is_plain=one_method and best.setup.is_plain,
        idea=best.setup.optimiser.difference if one_method else "",
        as_fast=tuple(run.alpha for run in others if known_steps(run) == steps < math.inf),
        others_diverge=all(run.diverged for run in others),
        some_stopped_early=steps < math.inf and any(stopped_before(run, steps) for run in others),
        hover_cause=hover_cause(best),
        crawl=next(crawls, None),
        plain_steps=fastest_rate(best.scaled, best.setup.start)[1] if has_momentum else None,
        steepest=names_along(best.scaled, 0),
    )
    return _with_plain_diagnosis(finding, best) if finding.is_plain else finding


def _with_plain_diagnosis(finding: RunsFinding, best: Run) -> RunsFinding:
    finding = replace(finding, large_values=large_values_set_the_limit(best.scaled))
    if best.verdict is Verdict.CONVERGED:
        return finding
    steps_if_scaled = _steps_with_zscores(best.scaled, best.setup.start)
    return replace(
        finding,
        too_small=_rates_are_too_small(best),
        zigzags=_zigzag_holds_it_back(best),
        slowest=() if best.diverged else names_along(best.scaled, last_to_converge(best)),
        steps_if_scaled=steps_if_scaled,
        remedies=_remedies(best, steps_if_scaled),
    )


def outcome(run: Run) -> RunOutcome:
    return RunOutcome(
        method=run.setup.method,
        alpha=run.alpha,
        verdict=run.verdict,
        num_iters=run.num_iters,
        steps_needed=run.steps_needed,
        limit=run.setup.limit,
        gap=run.late_gap if run.verdict is Verdict.HOVERING else float(run.gaps_at(run.num_iters)[0]),
        zigzags=run.zigzags,
        bounces=run.bounces,
    )


def hover_cause(run: Run) -> HoverCause | None:
    if run.verdict is not Verdict.HOVERING:
        return None
    if run.setup.batch_size and run.scaled.min_cost > 0:  # in a perfect fit, every batch agrees on the minimum
        return "batches"
    return "step size" if run.setup.optimiser.divides_by_gradient else None


def crawl(run: Run) -> Crawl | None:
    """Only where the steps were seen to be about α long or less, and steps of α could not cover half of the way."""
    scaled = run.scaled
    if not run.setup.optimiser.divides_by_gradient or run.verdict is not Verdict.UNFINISHED:
        return None
    if len(scaled.spectrum.curvatures) < len(run.start):  # with many minima, no parameter has a set distance to go
        return None
    to_go = scaled.minimum - run.start
    furthest = int(abs(to_go).argmax())
    moved = float((run.theta_at(run.num_iters)[0] - run.start)[furthest] * np.sign(to_go[furthest]))
    distance, reach = float(abs(to_go[furthest])), float(run.setup.rates.sum())
    if not 0 < moved <= 2 * reach <= distance:
        return None
    return Crawl(run.alpha, scaled.parameter_names[furthest], moved, distance)


# The rest of this file is about plain descent, whose whole course can be read from the spectrum.


def require_plain(runs: Sequence[Run]) -> None:
    if not (isinstance(runs, Sequence) and all(isinstance(run, Run) and run.setup.is_plain for run in runs)):
        raise InputError("This takes a list of runs of plain descent on all the rows. For others, call linreg.explain.")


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
    pick, best = course_pick(runs), best_run(runs)
    return [replace(remark(run), is_fastest=run == best, is_course_pick=run == pick) for run in runs]


def remark(run: Run) -> Remark:
    """The same for one run alone, which is compared with no other."""
    return Remark(run.zigzags, run.bounces, run.diverged, keeps_falling(run), run.turns_up_at)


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
    return _last_direction(run, run.scaled.spectrum.curvatures)


def last_to_converge(run: Run) -> int:
    """The same at this run's own rate. Near the limit that is the steepest direction, across which it zig-zags."""
    speeds = -contraction.log_factors(contraction.strides(run.alpha, run.scaled.spectrum.curvatures))
    return _last_direction(run, np.maximum(speeds, 1e-300)) if run.zigzags else slowest_direction(run)


def _last_direction(run: Run, speeds: Floats) -> int:
    to_lose = run.scaled.spectrum.log_shares(run.start) - np.log(run.scaled.tolerance)
    with np.errstate(over="ignore"):
        return int(np.argmax(to_lose / speeds))


def _zigzag_holds_it_back(run: Run) -> bool:
    is_unfinished = run.verdict is Verdict.UNFINISHED
    return is_unfinished and bool(run.alpha * run.scaled.spectrum.curvatures[last_to_converge(run)] > 1)


def _steps_with_zscores(scaled: ScaledProblem, start: Start = None) -> float | None:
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


def _rates_are_too_small(run: Run) -> bool:
    return run.verdict is Verdict.UNFINISHED and run.alpha < run.scaled.alpha_limit / _FAR_TOO_SMALL


def _smaller_rates_are_faster(run: Run) -> bool:
    if not _zigzag_holds_it_back(run):
        return False
    rival = best_run(list(at_each_rate(run.setup, working_rates(run.scaled))))
    return rival is not None and (rival.steps_needed or 0) < (run.steps_needed or 0)


def _remedies(best: Run, steps_if_scaled: float | None) -> tuple[Remedy, ...]:
    """For a sweep in which not even this, the best run, has converged."""
    scaled, found = best.scaled, []
    if best.diverged or _rates_are_too_small(best) or _smaller_rates_are_faster(best):
        found.append(Remedy("Use rates that work", alphas=working_rates(scaled)))
    if steps_if_scaled is not None:
        zscored = scaled.rescaled("zscore")
        found.append(Remedy("Scale with z-scores", scaling="zscore", alphas=working_rates(zscored)))
    return tuple(found)
