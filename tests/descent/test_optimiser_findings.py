"""Each claim of each finding, held against a loop on the rows."""

import math
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from linreg import SCALINGS, Problem, sweep
from linreg.descent import (
    Adam,
    Momentum,
    Nesterov,
    Plain,
    RMSProp,
    best_pair,
    best_rate,
    compare_batches,
    explain_runs,
    momentum_map,
    race,
    stepping,
    suggested_rates,
)
from linreg.descent.search.best_settings import rates_to_try
from linreg.descent.sweeping import checked_setup
from tests.descent.loops import Loop
from tests.oracles import figures_in, random_problem, sample_problem

HOUSES = sample_problem("houses")
STEPS = 200


def table(seed, scaling="zscore", rows=None):
    X, y = random_problem(seed, rows=rows, features=1 + seed % 3)
    penalty = 4.0 if seed % 5 == 4 else 0.0
    return Problem(X, y).scaled(scaling).penalised(penalty), Loop(X, y, scaling, penalty)


def seen(run, loop):
    """The loop's gaps. Where rounding is magnified, no loop can repeat a run, so its own θ are costed on the rows."""
    blows_up_first = not run.diverged and run.costs.max() > 1e12 * run.initial_cost
    if run.setup.optimiser.divides_by_gradient or blows_up_first:
        return loop.cost(run.theta_at(np.arange(run.num_iters + 1))) - loop.least
    return loop.gaps(run)


def late(gaps):
    return gaps[-math.ceil((len(gaps) - 1) / 10) :].max()


def steps_by_loop(run, loop):
    """Infinite if it is not seen to converge."""
    if run.setup.is_stepped:
        return loop.stays_from(seen(run, loop)) if run.verdict == "converged" else math.inf
    gaps = loop.gaps(run, min(2 * (run.steps_needed or 0) + 200, 2000))
    return loop.stays_from(gaps) if late(gaps) <= loop.tolerance else math.inf


def assert_true(outcome, run, loop):
    gaps = seen(run, loop)
    if outcome.verdict == "diverged":
        longer = loop.gaps(run, 3000) if run.setup.schedule == "constant" else gaps
        assert longer.max() > 10 * gaps[0]
    elif outcome.verdict == "converged":
        assert outcome.steps_needed == loop.stays_from(gaps) <= outcome.num_iters
    elif outcome.verdict == "hovering":
        late_gaps = [late(gaps), gaps[len(gaps) // 2 + 1 :].max()]
        assert outcome.gap > loop.tolerance and any(outcome.gap == approx(gap, rel=1e-6) for gap in late_gaps)
    else:
        assert outcome.gap == approx(gaps[-1], rel=1e-6, abs=1e-6 * loop.tolerance)
        assert outcome.limit or (gaps[-1] > loop.tolerance and outcome.steps_needed is None)


@pytest.mark.parametrize("optimiser", [Plain(), Momentum(0.8), Nesterov(0.5), RMSProp(), Adam()])
def test_a_sweeps_finding_is_true(optimiser):
    met = Counter()
    for seed in range(5):
        scaled, loop = table(seed, SCALINGS[seed % 4])
        batch, schedule = [(None, "constant"), (4, "constant"), (None, "cosine"), (6, "inverse"), (None, "constant")][
            seed % 5
        ]
        settings = STEPS, None, optimiser, batch, schedule, seed
        runs = sweep(scaled, suggested_rates(checked_setup(scaled, *settings)), *settings)
        finding = explain_runs(runs)
        best = next(run for run in runs if run.alpha == finding.subject.alpha)
        assert_true(finding.subject, best, loop)
        if best.steps_needed is None:
            assert late(seen(best, loop)) == min(late(seen(run, loop)) for run in runs if not run.diverged)
        elif best.steps_needed < 1500:
            steps = [steps_by_loop(run, loop) for run in runs]
            assert min(steps) == best.steps_needed and len(finding.as_fast) == steps.count(min(steps)) - 1
        if crawl := finding.crawl:
            index = scaled.parameter_names.index(crawl.parameter)
            path = next(run for run in runs if run.alpha == crawl.alpha).theta_at(range(STEPS + 1))[:, index]
            assert (crawl.moved, crawl.distance) == approx((abs(path[-1]), abs(loop.minimum[index])))
            assert np.median(abs(np.diff(path))) < 2 * crawl.alpha
            met["crawl"] += 1
        assert "never" not in str(finding) and "–" not in str(finding)
        for run in runs[-2:]:
            assert_true(explain_runs([run]).subject, run, loop)
        met[best.verdict] += 1
    assert len(met) >= 2 and (met["crawl"] > 0) == optimiser.divides_by_gradient


def test_runs_of_different_optimisers_are_told_apart():
    scaled = HOUSES.scaled()
    runs = [*sweep(scaled, [0.03]), *sweep(scaled, [0.03], optimiser=Momentum()), *sweep(scaled, [1], optimiser=Adam())]
    finding = explain_runs(runs)
    assert finding.lead.startswith("Momentum (β = 0.9) at α = 0.03 is the best") and "115 steps" in finding.lead
    assert "stopped sooner" not in finding.detail
    assert "stopped sooner" in explain_runs([runs[1], *sweep(scaled, [1], 50, optimiser=Adam())]).detail


def test_no_run_is_the_best_when_all_diverge():
    assert explain_runs(sweep(HOUSES.scaled(), [3, 10])).best is None
    assert explain_runs(sweep(HOUSES.scaled(), [3, 0.3])).best.alpha == 0.3


def test_adam_at_its_famous_rate_barely_moves():
    for scaling, distance in ("zscore", 180.796), ("none", 113.257):
        scaled = HOUSES.scaled(scaling)
        crawl = explain_runs(
            sweep(scaled, suggested_rates(checked_setup(scaled, optimiser=Adam())), optimiser=Adam())
        ).crawl
        assert (crawl.alpha, crawl.parameter) == (0.001, "the intercept")
        assert crawl.moved < 1 and crawl.distance == approx(distance, abs=1e-3)


def test_going_on_helps_the_unfinished_and_not_those_that_hover():
    gains = {"hovering": [], "unfinished": []}
    for seed in range(12):
        scaled, _ = table(seed, SCALINGS[seed % 4], rows=64)
        settings = [{"batch_size": 8}, {"optimiser": RMSProp()}, {"optimiser": Adam(), "batch_size": 16}][seed % 3]
        rates = suggested_rates(checked_setup(scaled, **settings))
        for run, longer in zip(sweep(scaled, rates, **settings), sweep(scaled, rates, 3000, **settings), strict=True):
            if run.verdict in gains:
                now, later = longer.gaps_at(range(500, 1000)).mean(), longer.gaps_at(range(2500, 3000)).mean()
                gains[run.verdict].append(now / max(later, 1e-300))
    hovering, unfinished = np.array(gains["hovering"]), np.array(gains["unfinished"])
    assert len(hovering) > 15 and len(unfinished) > 15
    assert (hovering < 2).mean() > 0.9 and (unfinished > 1).mean() > 0.9


def test_an_optimisers_idea_is_given_only_where_it_is_true():
    class Backwards(Momentum):
        def step(self, theta, g, alpha, memory):
            return theta + alpha * g, memory

    def detail(optimiser):
        return explain_runs(sweep(HOUSES.scaled(), [0.1], 50, optimiser=optimiser)).detail

    assert "last step" in detail(Momentum(0.5))
    assert "last step" not in detail(Momentum(0)) + detail(Backwards(0.5))


@pytest.mark.parametrize("settings", [{"optimiser": RMSProp()}, {"optimiser": Adam()}, {"batch_size": 4}])
def test_a_search_finds_the_same_run_whether_or_not_it_records_every_rate(settings, monkeypatch):
    scaled, _ = table(1, rows=30)
    recorded = best_rate(scaled, STEPS, **settings)
    monkeypatch.setattr(stepping, "_NUMBERS_AT_ONCE", 1)
    run_again = best_rate(scaled, STEPS, **settings)
    assert (recorded, recorded.verdict) == (run_again, run_again.verdict)
    assert (recorded.theta_at(range(STEPS + 1)) == run_again.theta_at(range(STEPS + 1))).all()


def test_the_race_on_houses():
    zscored, raw = race(HOUSES.scaled()), race(HOUSES)
    assert zscored["plain descent"].steps_needed == 12 and 90 < zscored["momentum 0.9"].steps_needed < 110
    assert zscored.finding.winner == "momentum" and zscored["momentum"].steps_needed == 7
    assert "makes the fastest start" in zscored.by_passes().finding.lead
    assert 9e7 < raw["plain descent"].steps_needed < 1e8 and 25_000 < raw["momentum"].steps_needed < 27_000
    assert raw.finding.lead.startswith("Momentum wins") and raw.finding.steps_if_scaled == 12
    assert "narrow valley" in raw.finding.detail and "gathers speed" in raw.finding.detail
    assert raw.finding.stopped_ahead == "Adam" and raw["Adam"].final_cost < raw["momentum"].costs_at(1000)[0]
    round_bowl = race(Problem([1, 2, 4], [1, 3, 2]).scaled()).finding
    assert (round_bowl.winner, round_bowl.steps, round_bowl.tied) == ("plain descent", 1, ())


@pytest.mark.parametrize("seed", range(8))
def test_the_races_findings_are_true(seed):
    scaled, loop = table(seed, SCALINGS[seed % 4])
    result = race(scaled, STEPS)
    if seed % 2:
        result = result.joined_by(sweep(scaled, [scaled.alpha_limit / 9], STEPS, batch_size=2)[0])
    finding = result.finding
    steps = {name: steps_by_loop(result[name], loop) for name in result.names}
    if finding.steps < 1500:
        assert steps[finding.winner] == finding.steps == min(steps.values())
        assert all(steps[name] == steps[finding.winner] for name in finding.tied)
    assert finding.plain_steps == steps["plain descent"] or finding.plain_steps > 1800
    assert finding.elongation == approx((loop.curvatures[0] / loop.curvatures[-1]) ** 0.5)
    assert all(late(seen(result[name], loop)) > loop.tolerance for name in finding.stopped)
    if finding.steps_if_scaled is not None:
        zscored, zscored_loop = table(seed)
        assert steps_by_loop(best_rate(zscored), zscored_loop) == finding.steps_if_scaled < min(steps.values())

    by_passes = result.by_passes().finding
    batched, first = result[by_passes.batched], result[by_passes.first]
    assert by_passes.gap == approx(loop.gaps(batched)[math.ceil(loop.m / batched.setup.batch_size)])
    rivals = [loop.gaps(run, 1)[1] for run in result.runs if not run.setup.batch_size]
    assert by_passes.rivals_gap == approx(min(rivals), abs=1e-9)
    assert by_passes.first_passes == first.setup.passes_at(first.steps_needed)

    for run in result.runs:  # what is printed repeats the run
        setup = run.setup
        (again,) = sweep(scaled, [run.alpha], run.num_iters, None, setup.optimiser, setup.batch_size, setup.schedule)
        assert (again.verdict, again.final_cost) == (run.verdict, run.final_cost)


@pytest.mark.parametrize("kind", [Momentum, Nesterov])
@pytest.mark.parametrize("seed", [0, 3])
def test_no_random_pair_is_much_better_than_the_search(seed, kind):
    scaled, _ = table(seed + 1, SCALINGS[seed])
    found, rng = best_pair(scaled, kind=kind), np.random.default_rng(seed)
    for beta in 1 - np.minimum(rng.uniform(0.2, 8, 12) / scaled.elongation, 1):
        limit = kind(beta).rate_limit(scaled.spectrum.curvatures[0])
        runs = sweep(scaled, limit * rng.uniform(0.5, 1, 8), optimiser=kind(beta))
        assert found.steps_needed <= 1.15 * min(run.steps_needed for run in runs) + 1


def test_a_rate_is_taken_only_if_its_neighbours_do_well(monkeypatch):
    scaled = HOUSES.scaled()
    for settings in {"optimiser": RMSProp()}, {"batch_size": 32}:
        rates = rates_to_try(checked_setup(scaled, 300, **settings))
        gaps = [sweep(scaled, [rate], 300, **settings)[0].late_gap for rate in rates]
        worst_of_three = {rates[j]: max(*gaps[j - 1 : j + 2], scaled.tolerance) for j in range(1, len(rates) - 1)}
        found = best_rate(scaled, 300, **settings)
        assert worst_of_three[found.alpha] == min(worst_of_three.values())
    monkeypatch.setattr(stepping, "MAX_RECORDED", 10_000)  # so that the rates are tried a few at a time
    assert best_rate(scaled, 300, batch_size=32) == found


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_the_map_is_true(seed):
    scaled, loop = table(seed + 1)
    found, rng = momentum_map(scaled), np.random.default_rng(seed)
    cliff = 2 * (1 + found.betas) / loop.curvatures[0]
    assert found.limits(found.betas) == approx(cliff)
    assert (np.isinf(found.steps) == (found.alphas >= cliff[:, None] * (1 - 1e-12))).all()
    assert steps_by_loop(found.best, loop) == found.finding.steps <= found.steps.min() + 1
    if found.finding.beta:
        assert figures_in(found.finding.lead)[0] == approx(found.finding.steps, rel=0.05)
        assert found.finding.steps < best_rate(scaled).steps_needed
    for row, column in rng.permutation(np.argwhere(found.steps < 1000))[:6]:
        trying = found.trying(found.alphas[column], found.betas[row])
        steps = steps_by_loop(trying.tried, loop)
        assert trying.finding.tried.steps_needed == steps <= found.steps[row, column] <= 1.15 * steps
        assert ("slower" in trying.finding.detail) == (steps > found.finding.plain_steps)


def test_noise_remedies_are_those_that_lower_the_gap():
    offered = Counter()
    for seed in range(12):
        scaled, loop = table(seed, SCALINGS[seed % 4], rows=129)
        alpha = None if seed % 3 else scaled.alpha_limit / 3
        result = compare_batches(scaled, alpha, STEPS, batch_size=[1, 8, 64][seed % 3], seed=seed)
        finding, setup = result.finding, result.followed.setup
        assert [run.setup.batch_size for run in result.runs] == [1, 8, 64, None]
        assert_true(finding.followed, result.followed, loop)
        assert_true(finding.on_all_rows, result.runs[-1], loop)
        for remedy in finding.remedies:
            (rate,) = remedy.alphas or [setup.alpha]
            changed = {"batch": remedy.batch_size or setup.batch_size, "schedule": remedy.schedule or "constant"}
            gap = late(loop.cost(loop.thetas("Plain", rate, STEPS, seed=seed, **changed)) - loop.least)
            assert remedy.late_gap == approx(gap, rel=1e-6, abs=1e-9) and gap < late(loop.gaps(result.followed))
        if finding.short_batch:
            size, rows = finding.short_batch
            gaps = {run.setup.batch_size: late(loop.gaps(run)) for run in result.runs}
            assert rows == 129 % size and gaps[size] > gaps[size // 8]
            offered["short batch"] += 1
        offered[len(finding.remedies)] += 1
    assert offered[0] and offered[3] and offered["short batch"]
