"""Every claim and remedy of the finding on a sweep, held against the plain loop and NumPy on random tables."""

import math
from functools import cache

import numpy as np
import pytest
from pytest import approx

from linreg import SCALINGS, Problem, explain, sweep
from linreg.descent import checked_setup, outcome, remarks, slider_rates, suggested_rates
from linreg.words import limits_for_other_costs
from linreg.words.names import INTERCEPT
from tests.oracles import figures_in, random_problem, scale_by_hand, with_ones

STEPS = 60
FAR = 600  # forecasts up to here are checked by taking the steps
SHARES = {  # of the limit
    "spread": [0.003, 0.03, 0.3, 0.8, 1.3],
    "a million times too small": [1e-7, 3e-7, 1e-6],
    "too small to move a digit": [1e-30, 1e-25, 1e-28],
    "on the brink": [0.9995, 1.0005],
    "too large": [1.01, 40],
    "near neighbours": [0.6, 0.601],
}


class Table:
    """A scaled table, with nothing of linreg's in its answers."""

    def __init__(self, X, y, scaling):
        self.X, self.y, self.A = X, y, with_ones(scale_by_hand(X, scaling))
        self.scaled = Problem(X, y).scaled(scaling)
        self.names = [INTERCEPT, *self.scaled.problem.names]
        self.best = np.linalg.lstsq(self.A, y)[0]
        self.least = np.mean((self.A @ self.best - y) ** 2) / 2
        self.tolerance = 1e-4 * self.least + 1e-9 * y.var() / 2
        _, sizes, self.directions = np.linalg.svd(self.A, full_matrices=False)
        self.curvatures = sizes**2 / len(y)
        self.limit = 2 / self.curvatures[0]

    def loop(self, alphas, steps, start=0.0, factor=1.0):
        """The cost at each step, for each rate; and the last θ. `factor` multiplies the cost that is descended."""
        path = [np.zeros((self.A.shape[1], len(alphas))) + np.reshape(start, (-1, 1))]
        rates, y = np.array(alphas) * factor / len(self.y), self.y[:, None]
        with np.errstate(over="ignore", invalid="ignore"):
            for _ in range(steps):
                path.append(path[-1] - rates * (self.A.T @ (self.A @ path[-1] - y)))
            costs = ((self.A @ np.array(path) - y) ** 2).mean(axis=1) / 2
        return np.nan_to_num(costs, nan=np.inf, posinf=np.inf), path[-1]

    def needed(self, alphas, start=0.0):
        close = self.loop(alphas, FAR, start)[0] - self.least <= self.tolerance
        return np.where(close[-1], close.argmax(axis=0), np.inf)

    def steps_along_each_direction(self, alpha):
        shares = self.curvatures * (self.directions @ self.best) ** 2 / 2
        strides = alpha * self.curvatures
        return np.log(shares / self.tolerance) / -np.log1p(strides * (strides - 2))

    def leading(self, direction):
        return self.names[abs(self.directions[direction]).argmax()]


@cache
def table(seed, scaling):
    return Table(*random_problem(seed), scaling)


@cache
def sweeps(scaling):
    made = []
    for seed in range(5):
        known = table(seed, scaling)
        for shares in SHARES.values():
            alphas = [float(f"{share * known.limit:.6g}") for share in shares]
            runs = sweep(known.scaled, alphas, STEPS)
            made.append((known, alphas, runs, explain(runs)))
    return made


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_lead_names_the_fastest_rate_and_its_steps(scaling):
    for known, alphas, _, finding in sweeps(scaling):
        lead, working = finding.lead, [alpha for alpha in alphas if alpha < known.limit]
        assert ("All of these learning rates are too large" in lead) == (not working)
        limit = figures_in(finding.detail.partition("Above ")[2])[0]
        assert limit == approx(known.limit, rel=5e-3) and [alpha for alpha in alphas if alpha < limit] == working
        if not working:
            continue
        assert ("Only the" in lead) == (len(working) == 1 and "needs" in lead)
        *rates, steps = figures_in(
            lead.replace("a trillion", "1e12").replace(" million", "e6").replace(" billion", "e9")
        )
        if "more than a trillion" in lead:
            assert known.steps_along_each_direction(rates[0]).max() > 1e11
            if max(working) < known.limit / 2:  # nothing overshoots, so the largest gets furthest
                assert rates == [max(working)]
            continue
        needed = known.needed(working)
        assert ("reaches the lowest cost" in lead) == (steps <= STEPS)
        assert needed[working.index(rates[0])] == needed.min() == (steps if steps <= FAR else np.inf)
        if steps <= STEPS:
            assert rates == [alpha for alpha, each in zip(working, needed, strict=True) if each == steps]
        assert steps == approx(finding.subject.steps_needed, rel=0.05 if "about" in lead else 0)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_limits_for_the_three_costs(scaling):
    for seed in range(5):
        known = table(seed, scaling)
        limits = figures_in(limits_for_other_costs(known.scaled.alpha_limit, len(known.y)))
        start = known.best + known.directions[0]
        for limit, factor in zip(limits, [1, 2, 2 * len(known.y)], strict=True):
            costs, _ = known.loop([0.99 * limit, 1.01 * limit], 50, start, factor)
            assert costs[-1, 0] < costs[0, 0] < costs[-1, 1]


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_causes_are_the_true_ones(scaling):
    seen = set()
    for known, _, _, finding in sweeps(scaling):
        detail = finding.detail
        assert finding.steepest[0] == known.leading(0)
        if "large values" in detail:
            seen.add("large values")
            sizes = np.sqrt(np.mean(known.A**2, axis=0))
            assert scaling == "none" and sizes[known.names.index(finding.steepest[0])] > max(3, sizes.max() / 2)
        if "far too small" in detail:
            seen.add("too small")
            rate, times = figures_in(detail.partition(" is far too small")[0])[-1], detail.partition("is about ")[2]
            assert figures_in(times)[0] == approx(known.limit / rate, rel=0.05) and known.limit / rate > 10
        if "slowest for" in detail or "zig-zags" in detail:
            slowest = known.steps_along_each_direction(finding.subject.alpha).argmax()
            seen.add("zig-zag" if "zig-zags" in detail else "slowest")
            if "zig-zags" in detail:
                assert finding.subject.alpha * known.curvatures[slowest] > 1
            else:
                assert finding.slowest[0] == known.leading(slowest)
    assert seen >= {"none": {"large values"}, "zscore": {"too small", "zig-zag"}}.get(scaling, {"too small"})


@pytest.mark.parametrize("scaling", SCALINGS)
def test_each_remedy_helps_and_is_not_offered_twice(scaling):
    pressed = set()
    for known, alphas, _, finding in sweeps(scaling)[: 3 * len(SHARES)]:
        before = finding.subject.steps_needed or math.inf
        if finding.subject.verdict == "diverged" or finding.subject.alpha < known.limit / 1e5:
            assert finding.remedies[0].label == "Use rates that work"
        for remedy in finding.remedies:
            pressed.add(remedy.label)
            after = Table(known.X, known.y, remedy.scaling or scaling)
            assert max(remedy.alphas) < after.limit and list(remedy.alphas) != alphas
            again = explain(sweep(after.scaled, remedy.alphas, STEPS))
            steps = again.subject.steps_needed
            assert steps < before
            assert after.needed([again.subject.alpha])[0] == (steps if steps <= FAR else np.inf)
            assert remedy.label not in [each.label for each in again.remedies]
    assert "Use rates that work" in pressed and (scaling != "none" or "Scale with z-scores" in pressed)


@pytest.mark.parametrize("start", [None, (300.0, -4000.0)])
def test_the_steps_promised_with_zscores_are_those_from_the_same_line(start):
    promises = 0
    for seed in range(6):
        X, y = random_problem(seed, features=1 if start else None)
        finding = explain(sweep(Problem(X + 50, y), [1e-9], STEPS, start and ([start[0]], start[1])))
        if finding.steps_if_scaled is not None and finding.steps_if_scaled <= FAR:
            promises += 1
            zscored = Table(X + 50, y, "zscore")
            theta = [start[1] + start[0] * (X + 50).mean(), start[0] * X.std()] if start else 0.0
            fewest = zscored.needed(zscored.limit * np.linspace(0.5, 0.999, 80), theta).min()
            assert finding.steps_if_scaled == approx(fewest, rel=0.05, abs=1)
    assert promises >= 4


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_remarks_describe_the_loop(scaling):
    for known, alphas, runs, finding in sweeps(scaling):
        if alphas[0] < 1e-20:
            continue  # the loop's own costs do not change, so it cannot judge
        costs, _ = known.loop(alphas, STEPS)
        rises = np.diff(np.minimum(costs, 1e300), axis=0) > 1e-13 * costs[:-1]
        falling = [alpha for alpha, rose in zip(alphas, rises.any(axis=0), strict=True) if not rose]
        _, first = known.loop(alphas, 1)
        crosses = (known.directions[0] @ (first - known.best[:, None])) * (known.directions[0] @ -known.best) < 0
        for at, (alpha, remark) in enumerate(zip(alphas, map(str, remarks(runs)), strict=True)):
            assert ("keeps falling" in remark) == (alpha == max(falling, default=None))
            assert ("zig-zags" in remark) == (crosses[at] and alpha < known.limit)
            assert ("still falling" in remark) == (alpha > known.limit and alpha in falling)
            assert ("fastest" in remark) == (alpha == finding.subject.alpha and alpha < known.limit)
            if "rises from step" in remark and (step := int(figures_in(remark)[-1])) <= STEPS:
                assert rises[:, at].argmax() + 1 == step


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_sliders_verdicts_and_the_suggested_rates(scaling):
    for seed in range(2):
        known = table(seed, scaling)
        alphas = slider_rates(checked_setup(known.scaled))
        for alpha, needed in zip(alphas, known.needed(alphas), strict=True):
            verdict = outcome(sweep(known.scaled, [alpha], STEPS)[0]).sentence
            assert figures_in(verdict)[0] == alpha
            if alpha == approx(known.limit, rel=1e-12):
                assert "bounces" in verdict
            elif alpha > known.limit:
                assert "diverges" in verdict
            else:
                assert ("converges" in verdict) == (needed <= STEPS)
                assert ("zig-zags" in verdict) == (alpha > known.limit / 2 * (1 + 1e-12))
                assert needed == np.inf or figures_in(verdict)[-1] == needed
        suggested = suggested_rates(checked_setup(known.scaled))
        assert [alpha < known.limit * (1 - 1e-12) for alpha in suggested] == [True] * 7 + [False]
