import math
import tracemalloc
from dataclasses import dataclass, replace
from decimal import Decimal, localcontext

import numpy as np
import pytest
from pytest import approx

import linreg
from linreg import SCALINGS, InputError, Problem, best_pair, compare_batches, export, limits, momentum_map, race, sweep
from linreg.descent import OPTIMISERS, Adam, Momentum, Nesterov, Optimiser, Plain, RMSProp
from linreg.descent.stepping import take_steps
from tests.descent.loops import Loop
from tests.oracles import random_problem, sample_problem

HOUSES = sample_problem("houses")
ZSCORED = HOUSES.scaled("zscore")

# By PyTorch 2.13 in float64: the cost after 1, 10, 100 and 1,000 steps.
PYTORCH = [
    ({"optimiser": Momentum(0.9)}, 0.03, [18410.07337, 1207.111052, 918.2536071, 918.1281288], "converged", 115),
    ({"optimiser": Nesterov(0.9)}, 0.03, [17430.00914, 1119.483434, 918.141856, 918.1281288], "converged", 83),
    ({"optimiser": RMSProp()}, 1, [16925.98011, 9970.52902, 1435.992054], "hovering", None),
    ({"optimiser": Adam()}, 1, [19236.90598, 16891.59515, 5149.05357, 918.1281288], "converged", 495),
    ({"optimiser": Adam()}, 0.001, [19533.15989, 19530.45551, 19503.46026, 19238.45784], "unfinished", None),
    ({"batch_size": 32}, 0.1, [15469.28992, 3596.555778, 951.0468178, 924.9909087], "hovering", None),
    (
        {"batch_size": 32, "schedule": "cosine"},
        0.1,
        [15469.28992, 3596.867722, 949.5448199, 918.4744003],
        "unfinished",
        None,
    ),
    ({"batch_size": 1}, 0.5, [15866.41314, 712507.9117, 3.559837912e13, 1.200985549e93], "diverged", None),
]


def limit_of(scaled, optimiser):
    return sweep(scaled, [1], 1, optimiser=optimiser)[0].setup.limit


def assert_follows(run, loop):
    thetas, steps = loop.repeat(run), np.arange(run.num_iters + 1)
    costs = loop.cost(thetas)
    assert (abs(run.costs_at(steps) - costs) <= 1e-9 * np.maximum.accumulate(costs)).all()
    assert (abs(run.theta_at(steps) - thetas).max(axis=1) <= 1e-9 * np.maximum.accumulate(abs(thetas).max(1))).all()


@pytest.mark.parametrize(("settings", "alpha", "costs", "verdict", "steps"), PYTORCH)
def test_pytorchs_figures(settings, alpha, costs, verdict, steps):
    (run,) = sweep(ZSCORED, [alpha], **settings)
    assert run.costs_at([1, 10, 100, 1000][: len(costs)]) == approx(costs, rel=1e-9)
    assert (run.verdict, run.steps_needed) == (verdict, steps)


def test_pytorchs_limits_and_long_runs():
    assert limit_of(ZSCORED, Momentum(0.9)) == approx(1.9614, abs=5e-5)
    assert limit_of(ZSCORED, Nesterov(0.9)) == approx(0.70051, abs=5e-6)
    assert sweep(ZSCORED, [1], optimiser=RMSProp())[0].final_cost == approx(919, abs=1)
    assert sweep(HOUSES, [1.5e-6], optimiser=Momentum(0.9996))[0].steps_needed == 37_478
    (rippling,) = sweep(ZSCORED, [0.03], 101, optimiser=Momentum(0.9))
    assert rippling.gaps_at(101)[0] <= ZSCORED.tolerance and rippling.verdict == "unfinished"
    (adam,) = sweep(ZSCORED, [1], 10_000, optimiser=Adam())
    assert adam.gaps_at(np.arange(495, 5000)).max() <= ZSCORED.tolerance


def test_adam_can_leave_the_minimum_again():
    """Not on the houses, where some processors land on it to the last bit, and so stay."""
    scaled = Problem(*random_problem(2)).scaled("zscore")
    (adam,) = sweep(scaled, [0.3], 10_000, optimiser=Adam())
    assert adam.gaps_at(np.arange(1000, 2000)).max() <= scaled.tolerance < adam.gaps_at(np.arange(2000, 10_000)).max()


@pytest.mark.parametrize("kind", [Momentum, Nesterov])
@pytest.mark.parametrize(("seed", "scaling"), list(enumerate([*SCALINGS, "zscore", "none"])))
def test_closed_forms_are_the_stepped_rules(seed, scaling, kind):
    X, y = random_problem(seed, rows=4 if seed == 4 else None)
    if seed % 3 == 0:
        X = np.column_stack([X, 2 * X[:, 0] + 3])
    penalty = 7.0 if seed in (2, 3) else 0.0
    start = (np.random.default_rng(seed).normal(size=X.shape[1]), 0.7) if seed % 2 else None
    scaled, loop = Problem(X, y).scaled(scaling).penalised(penalty), Loop(X, y, scaling, penalty)
    for beta in 0, 0.3, 0.9, 0.999999:
        if kind is Momentum:
            double_roots = np.array([(1 - beta**0.5) ** 2, (1 + beta**0.5) ** 2])
        else:
            double_roots = np.array([((1 - beta) / (1 + beta)) ** 2, 1])
        shares = np.array([1e-17, 1e-4, 0.3, 0.99, 1, 1.01, 1.6])
        alphas = [*limit_of(scaled, kind(beta)) * shares, *double_roots / scaled.spectrum.curvatures[0]]
        runs = sweep(scaled, [*alphas, alphas[-2] * (1 + 1e-13)], 50, start, kind(beta))
        assert [run.diverged for run in runs[:7]] == [False] * 4 + [True] * 3
        assert [run.bounces for run in runs[:7]] == list(shares == 1)
        for run, stepped in zip(runs, take_steps([run.setup for run in runs]), strict=True):
            assert_follows(run, loop)
            assert_follows(replace(run, trajectory=stepped), loop)
            remaining = stepped.remaining_at([7, 50])
            assert run.remaining_at([7, 50]) == approx(remaining, abs=1e-9 * abs(remaining).max() + 1e-12)


@pytest.mark.parametrize("kind", [Momentum, Nesterov])
@pytest.mark.parametrize("seed", range(3))
def test_steps_needed_is_where_the_loop_stays_within_tolerance(seed, kind):
    X, y = random_problem(seed, features=1 + seed % 3)
    scaled, loop = Problem(X, y).scaled("zscore"), Loop(X, y)
    for beta in 0, 0.5, 0.95:
        alphas = [*limit_of(scaled, kind(beta)) * np.array([0.1, 0.6, 0.98]), 1, (1 - beta**0.5) ** 2 + 0.02]
        for run in sweep(scaled, alphas, 3, optimiser=kind(beta)):
            gaps = loop.gaps(run, 2 * (run.steps_needed or 0) + 60)
            rises = np.flatnonzero(np.diff(gaps) > 1e-12 * (gaps[:-1] + loop.least)) + 1
            assert not len(rises) or run.turns_up_at == rises[0]
            assert run.diverged or run.steps_needed == loop.stays_from(gaps)


@pytest.mark.parametrize("kind", [Momentum, Nesterov])
@pytest.mark.parametrize(("alpha", "beta"), [(1e-11, 0.9), (1e-15, 0.99999), (2.5e-13, 0.999999), (1e-7, 0.9999)])
def test_far_forecasts_match_sixty_digit_arithmetic(alpha, beta, kind):
    scaled = Problem([-1, 0, 1], [1, 5, 6]).scaled("zscore")  # both curvatures are 1

    def share_left(steps):
        with localcontext(prec=60):
            a, b = Decimal(alpha), Decimal(beta)
            rule = [[1 - a, -a * b], [1, b]] if kind is Momentum else [[1 - a - a * b, -a * b * b], [1, b]]
            return float(np.linalg.matrix_power(np.array(rule, dtype=object), steps)[0, 0] ** 2)

    (run,) = sweep(scaled, [alpha], 10**12, optimiser=kind(beta))
    first, steps = run.gaps_at(0)[0], run.steps_needed
    assert run.verdict == "converged" and steps > 10**4
    assert run.gaps_at(steps // 3)[0] == approx(first * share_left(steps // 3), rel=1e-9)
    assert first * share_left(steps) <= scaled.tolerance < first * share_left(steps - 1)
    assert sweep(scaled, [1e-19], optimiser=kind(beta))[0].steps_needed == math.inf


@pytest.mark.parametrize("seed", range(2))
def test_the_last_ripple_is_found_among_many_directions(seed):
    X, y = random_problem(seed, rows=60, features=12)
    scaled, loop = Problem(X, y).scaled("zscore"), Loop(X, y)
    (run,) = sweep(scaled, [scaled.alpha_limit], optimiser=Momentum(0.998))
    assert run.steps_needed == loop.stays_from(loop.gaps(run, run.steps_needed + 1000)) > 5000


def test_weights_too_large_to_square_still_have_a_cost():
    X, y = random_problem(0)
    (run,) = sweep(Problem(X * 1e-140, y * 1e140), [0.1], 50, batch_size=4)
    assert run.initial_cost == approx(1e280 * np.mean(y**2) / 2) and run.final_cost < run.initial_cost


@pytest.mark.parametrize("optimiser", [Plain(), Momentum(0.8), Nesterov(0.8), RMSProp(), Adam()])
def test_stepped_runs_are_the_loop_on_the_rows(optimiser):
    for seed, (batch, schedule, penalty) in enumerate(
        [(None, "cosine", 0), (None, "inverse", 5), (1, "constant", 0), (7, "cosine", 30), (16, "inverse", 0)]
    ):
        X, y = random_problem(seed, rows=33)
        scaling = SCALINGS[seed % 4]
        with_constant = np.column_stack([np.full(33, 5.0), X])
        scaled = Problem(with_constant, y).scaled(scaling).penalised(penalty)
        alphas = np.array([0.001, 0.02]) * min(scaled.alpha_limit, 1)
        for run in sweep(scaled, alphas, 60, None, optimiser, batch, schedule, seed):
            assert_follows(run, Loop(X, y, scaling, penalty))


def test_batches_continue_across_blocks_and_passes():
    scaled, loop = ZSCORED, Loop(HOUSES.X, HOUSES.y)
    X, y = random_problem(0, rows=30_000, features=4)
    for seed in 3, 4:
        assert_follows(sweep(scaled, [0.1], 20, batch_size=512, seed=seed)[0], loop)
    assert_follows(sweep(Problem(X, y).scaled(), [0.1], 70, batch_size=999)[0], Loop(X, y))


def test_one_batch_of_all_the_rows_is_plain_descent():
    (plain,) = sweep(ZSCORED, [0.3], 50)
    assert sweep(ZSCORED, [0.3], 50, batch_size=HOUSES.m, seed=5) == [plain]
    (stepped,) = take_steps([replace(plain.setup, batch_size=HOUSES.m)])
    assert stepped.theta_at(range(51)) == approx(plain.theta_at(range(51)), rel=1e-9)


@pytest.mark.parametrize("batch", [None, 32])
def test_a_chaotic_run_does_not_depend_on_the_other_rates(batch):
    (alone,) = sweep(ZSCORED, [1], optimiser=RMSProp(), batch_size=batch)
    among = sweep(ZSCORED, [0.1, 0.3, 1, 3, 10], optimiser=RMSProp(), batch_size=batch)[2]
    assert among == alone and (among.costs == alone.costs).all()


def test_a_crawl_under_noise_is_unfinished_and_a_lucky_last_step_still_hovers():
    assert sweep(HOUSES, [1e-7], batch_size=32)[0].verdict == "unfinished"
    (long,) = sweep(ZSCORED, [0.05], 3000, batch_size=293)
    lucky = 2000 + int(long.gaps_at(np.arange(2000, 3000)).argmin())
    (run,) = sweep(ZSCORED, [0.05], lucky, batch_size=293)
    assert run.gaps_at(lucky)[0] < ZSCORED.tolerance < run.late_gap
    assert (run.verdict, run.steps_needed) == ("hovering", None)


@pytest.mark.parametrize("settings", [{"optimiser": Momentum()}, {"optimiser": Nesterov()}, {"batch_size": 8}])
def test_overflow_leaves_the_finite_part_of_the_curve(settings):
    for run in sweep(ZSCORED, [50, 1e100, 1e300], **settings):
        assert (run.verdict, run.final_cost, run.turns_up_at) == ("diverged", math.inf, 1)
        assert np.isfinite(run.costs).all() and np.isfinite(run.model.w).all()
        assert run.costs_at(run.last_step + 1)[0] == math.inf


@dataclass(frozen=True)
class Sign(Optimiser):
    name, rule = "sign descent", "θ ← θ − α sign(g)"

    def step(self, theta, g, alpha, memory):
        return theta - alpha * np.sign(g), memory


class Timid(Momentum):
    def step(self, theta, g, alpha, memory):
        return super().step(theta, g, alpha / 20, memory)

    def rate_limit(self, steepest_curvature):
        return 20 * super().rate_limit(steepest_curvature)


def test_a_new_optimiser_is_one_small_class_and_one_entry(monkeypatch):
    runs = sweep(ZSCORED, [0.01, 1], optimiser=Sign())
    assert [run.verdict for run in runs] == ["unfinished", "hovering"]
    assert runs[0].scaled_weights_at(1000)[1] == approx(10)
    assert "sign descent" in repr(runs) and "never" not in repr(runs)
    monkeypatch.setitem(OPTIMISERS, "sign", Sign)
    assert race(ZSCORED, 100)["sign descent"].setup.optimiser == Sign()


def test_the_best_pair_of_a_subclass_is_searched_with_its_own_rule():
    found = best_pair(ZSCORED, 100, kind=Timid)
    loop = Loop(HOUSES.X, HOUSES.y)
    thetas = loop.thetas("Momentum", found.alpha / 20, 100, found.setup.optimiser.beta)
    assert found.steps_needed == loop.stays_from(loop.cost(thetas) - loop.least) < 20
    assert found.setup.label.startswith("Timid")


def test_runs_that_differ_only_by_seed_have_different_names():
    runs = [sweep(ZSCORED, [0.1], 5, batch_size=8, seed=seed)[0] for seed in (0, 1, 2)]
    assert len({run.setup.method for run in runs}) == 3


def test_the_table_of_verdicts_as_a_frame():
    frame = sweep(ZSCORED, [0.001, 0.3, 1.05]).to_frame()
    assert frame["verdict"].tolist() == ["unfinished", "converged", "diverged"]
    assert frame["steps_needed"].tolist() == approx([11492, 37, math.nan], nan_ok=True)
    assert frame.set_index("alpha").loc[0.3, "final_cost"] == approx(918.128129)


def test_no_batch_size_means_all_the_rows():
    result = compare_batches(ZSCORED, 0.03, 30, batch_size=None)
    assert result.followed == result.runs[-1] == sweep(ZSCORED, [0.03], 30)[0]


@pytest.mark.parametrize(
    "job",
    [
        lambda scaled: race(scaled, 1000),
        lambda scaled: sweep(scaled, [0.001, 0.01, 0.1, 1], 2000, optimiser=RMSProp(), batch_size=4),
        lambda scaled: compare_batches(scaled, num_iters=2000),
        momentum_map,
    ],
)
def test_a_job_declares_its_memory_beforehand(job, monkeypatch):
    scaled, declared = Problem(*random_problem(0, rows=170, features=95)).scaled(), []
    monkeypatch.setattr(limits, "_spare", lambda wanted: declared.append(wanted) or wanted)
    tracemalloc.start()
    str(linreg.explain(job(scaled)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert max(declared) / 3 < peak < 1.25 * max(declared)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Momentum(1), "from 0 to 0.999999"),
        (lambda: Nesterov(float("nan")), "β of Nesterov"),
        (lambda: Adam(beta2="0.9"), "β₂ of Adam"),
        (lambda: RMSProp(epsilon=0), "ε of RMSProp"),
        (lambda: sweep(ZSCORED, [1], optimiser="adam"), r"linreg.Adam\(\)"),
        (lambda: sweep(ZSCORED, [1], optimiser=Adam), r"linreg.Adam\(\)"),
        (lambda: sweep(ZSCORED, [1], batch_size=0), "batch size"),
        (lambda: sweep(ZSCORED, [1], schedule="linear"), "constant, cosine, inverse"),
        (lambda: sweep(ZSCORED, [1], batch_size=8, seed=-1), "seed"),
        (lambda: sweep(ZSCORED, [1], 10**12, optimiser=Adam()), "cap is 100,000"),
        (lambda: sweep(Problem(*random_problem(0, 60, 39)), range(1, 21), 10**5, batch_size=8), "cap is 25,000"),
        (lambda: sweep(ZSCORED, range(1, 21), 10**5, batch_size=2000), "cap is 25,000.*rows in a batch"),
        (lambda: sweep(ZSCORED, [1], 10, optimiser=Adam())[0].model_at(11), "steps 0 to 10"),
        (lambda: sweep(ZSCORED, [1], start=np.zeros(5)), r"pair of the weights and b, such as \(np.zeros\(4\), 0\)"),
        (lambda: sweep(ZSCORED, [1], start=0), "pair of the weights and b"),
        (lambda: sweep(ZSCORED, [1], start=(np.zeros(4), [1, 2])), "finite b"),
        (lambda: race(ZSCORED, start=np.zeros(5)), "pair of the weights and b"),
        (lambda: sweep(ZSCORED, "0.1"), "but got 0.1"),
        (lambda: sweep(ZSCORED, [1])[0].costs_at([-1]), "whole numbers from 0"),
        (lambda: sweep(ZSCORED, [1])[0].costs_at("last"), "only numbers"),
        (lambda: best_pair(ZSCORED, kind=Adam), "linreg.Momentum"),
        (lambda: best_pair(ZSCORED, kind=Momentum(0.9)), "linreg.Momentum"),
        (lambda: compare_batches(ZSCORED, batch_size="8"), "batch size"),
        (lambda: race(ZSCORED, 10).joined_by(sweep(ZSCORED, [1])), "One run"),
        (lambda: export.costs_csv([]), "one or more runs"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()
