"""Every history here is made by a plain loop over the rows, and rounded as people print it."""

from functools import cache

import numpy as np
import pytest

import linreg
from linreg.charts.checking import pasted_costs
from linreg.checking import diagnose_costs
from linreg.samples import SAMPLES

STEPS = 60
COURSE = [2529.46, 695.99, 694.92, 693.86, 692.81, 691.77, 690.73, 689.71, 688.70, 687.69]
SCALINGS = {
    "none": lambda X: X,
    "max": lambda X: X / abs(X).max(axis=0),
    "mean": lambda X: (X - X.mean(axis=0)) / np.ptp(X, axis=0),
    "zscore": lambda X: (X - X.mean(axis=0)) / X.std(axis=0),
    "sample deviation": lambda X: (X - X.mean(axis=0)) / X.std(axis=0, ddof=1),
    "min-max": lambda X: (X - X.min(axis=0)) / np.ptp(X, axis=0),
}
FORMATS = {
    "course": lambda costs: "\n".join(f"Iteration {i:4d}: Cost {costs[i]:8.2f}" for i in range(0, len(costs), 6)),
    "three digits": lambda costs: "\n".join(f"Iteration {i:4}: Cost {costs[i]:0.2e}" for i in range(0, len(costs), 6)),
    "from one": lambda costs: "\n".join(f"Epoch {i + 1}, loss {costs[i]:.4f}" for i in range(9, len(costs), 10)),
    "rounded list": lambda costs: str([round(cost, 1) for cost in costs[:5]]),
    "whole list": lambda costs: costs,
}


@cache
def problem_of(name):
    table = linreg.sample(name)
    return linreg.Problem.from_table(table, table.columns[-1])


def loop(
    X,
    y,
    alpha,
    steps=STEPS,
    gradient=1,
    cost=1,
    b_moves=True,
    before=False,
    in_turn=False,
    start=(0.0, 0.0),
    on_w=1,
    on_b=1,
):
    w, b, costs = np.zeros(X.shape[1], X.dtype) + start[0], start[1], []
    with np.errstate(all="ignore"):
        for _ in range(steps + 1):
            error = X @ w + b - y
            costs.append(float(cost * (error @ error) / (2 * len(y))))
            w = w - alpha * gradient * on_w * (error @ X) / len(y)
            if in_turn:
                error = X @ w + b - y
            if b_moves:
                b = b - alpha * gradient * on_b * error.mean()
    return costs[:-1] if before else costs[1:]


def histories(problem, scaling, alpha):
    X, y, m = SCALINGS[scaling](problem.X), problem.y, problem.m
    made = {
        (): loop(X, y, alpha),
        ("twice the rate",): loop(X, y, alpha, gradient=2),
        ("half the rate",): loop(X, y, alpha, gradient=0.5),
        ("summed gradient",): loop(X, y, alpha, gradient=m),
        ("summed dj_dw",): loop(X, y, alpha, on_w=m),
        ("summed dj_db",): loop(X, y, alpha, on_b=m),
        ("divided by m twice",): loop(X, y, alpha, gradient=1 / m),
        ("wrong sign",): loop(X, y, alpha, gradient=-1),
        ("doubled cost",): loop(X, y, alpha, cost=2),
        ("summed cost",): loop(X, y, alpha, cost=m),
        ("cost times m",): loop(X, y, alpha, cost=m * m),
        ("mean squared error",): loop(X, y, alpha, gradient=2, cost=2),
        ("sum",): loop(X, y, alpha, gradient=m, cost=m),
        ("sum of squares",): loop(X, y, alpha, gradient=2 * m, cost=2 * m),
        ("no intercept",): loop(X, y, alpha, b_moves=False),
        ("ones beside b",): loop(np.column_stack([np.ones(m), X]), y, alpha),
        ("cost before the step",): loop(X, y, alpha, before=True),
        ("mean squared error", "cost before the step"): loop(X, y, alpha, gradient=2, cost=2, before=True),
    }
    return made | {(name,): loop(scale(problem.X), y, alpha) for name, scale in SCALINGS.items() if name != scaling}


@pytest.mark.parametrize(
    ("turn", "name", "scaling"),
    [(0, "three_houses", "none"), (1, "cars", "zscore"), (2, "longley", "none"), (3, "penguins", "zscore")],
)
def test_the_true_cause_is_always_among_those_named(turn, name, scaling):
    """The rounded styles take turns, so that over the four tables each cause is printed in every one."""
    problem = problem_of(name)
    scaled = problem.scaled(scaling)
    alpha = float(f"{(0.6 if scaling == 'none' else 0.1) * scaled.alpha_limit:.1g}")
    *rounded, whole = FORMATS
    for at, (truth, costs) in enumerate(histories(problem, scaling, alpha).items()):
        in_turn = rounded[(at + turn) % len(rounded)]
        for style in [in_turn, whole] if turn < 2 else [in_turn]:
            diagnosis = diagnose_costs(scaled, FORMATS[style](costs), alpha)
            if truth:
                assert any(set(match) <= set(truth) for match in diagnosis.matches), (truth, style, diagnosis)
            else:
                assert diagnosis.consistent, (style, diagnosis)
            if style == "whole list" and scaling == "zscore":
                assert diagnosis.matches == ((truth,) if truth else ()) and diagnosis.consistent == (not truth)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_cause_that_is_not_known_gets_no_name(name):
    problem = problem_of(name)
    X, y, scaled = SCALINGS["max"](problem.X), problem.y, problem.scaled("max")
    alpha = scaled.alpha_limit / 5
    for costs in loop(X, y, alpha, in_turn=True), loop(X, y, 1.3 * alpha), loop(X, y, alpha, start=(1.0, 1.0)):
        for style in "course", "whole list":
            diagnosis = diagnose_costs(scaled, FORMATS[style](costs), alpha)
            assert not diagnosis.consistent and not diagnosis.matches


def test_the_course_s_published_costs():
    text = "\n".join(f"Iteration {100 * i:4d}: Cost {cost:8.2f}" for i, cost in enumerate(COURSE))
    problem = problem_of("three_houses")
    assert diagnose_costs(problem, text, 5e-7).consistent
    assert diagnose_costs(problem, text, 2.5e-7).matches[0] == ("twice the rate",)
    bare = diagnose_costs(problem, COURSE, 5e-7)
    assert bare.consistent and bare.finding.every == 100


def test_what_cannot_be_ruled_out_really_prints_the_same():
    problem = problem_of("three_houses")
    printed = {truth: FORMATS["three digits"](costs) for truth, costs in histories(problem, "none", 5e-7).items()}
    alike = {truth for truth, text in printed.items() if truth and text == printed[()]}
    diagnosis = diagnose_costs(problem, printed[()], 5e-7)
    assert alike and set(diagnosis.matches) == alike and "would print the same" in diagnosis.finding.detail


def test_it_says_where_they_part():
    problem = problem_of("cars")
    costs = loop(SCALINGS["zscore"](problem.X), problem.y, 0.05)
    correct = costs[18]
    costs[17:] = [cost + 1 for cost in costs[17:]]
    assert "step 18" in diagnose_costs(problem.scaled(), costs, 0.05).finding.lead
    finding = diagnose_costs(problem.scaled(), FORMATS["course"](costs), 0.05).finding
    assert "iteration 18" in finding.lead and finding.expected == pytest.approx(correct)


def test_a_correct_loop_that_overflows_blames_the_rate():
    problem = problem_of("three_houses")
    costs = loop(problem.X, problem.y, 0.01, steps=120)
    assert np.isinf(costs).any() and np.isnan(costs[-1])
    diagnosis = diagnose_costs(problem, FORMATS["course"](costs), 0.01)
    assert diagnosis.consistent and "too large" in diagnosis.finding.lead and "8.38e-7" in diagnosis.finding.detail
    assert not diagnose_costs(problem, "nan nan", 5e-7).consistent


def test_a_start_and_a_cost_that_reaches_zero():
    problem, start = problem_of("three_houses"), ([1.0, -2.0, 3.0, 0.5], 7.0)
    costs = loop(SCALINGS["zscore"](problem.X), problem.y, 0.3, steps=3000, start=start)
    assert costs[-1] < 1e-20 and diagnose_costs(problem.scaled(), costs, 0.3, start).consistent


@pytest.mark.parametrize(("name", "scaling", "alpha"), [("cars", "zscore", 0.05), ("three_houses", "none", 2e-7)])
def test_the_full_digits_of_a_32_bit_loop(name, scaling, alpha):
    problem = problem_of(name)
    X, y = SCALINGS[scaling](problem.X).astype(np.float32), problem.y.astype(np.float32)
    assert diagnose_costs(problem.scaled(scaling), loop(X, y, alpha, steps=1000), alpha).consistent
    as_in_pytorch = loop(X, y, alpha, steps=1000, gradient=2, cost=2, before=True)
    for costs in as_in_pytorch, as_in_pytorch[::100]:
        finding = diagnose_costs(problem.scaled(scaling), costs, alpha).finding
        assert "match correct code with the mean squared error" in finding.lead and "32-bit" in finding.detail
    assert not diagnose_costs(problem.scaled(scaling), loop(X, y, 1.01 * alpha), alpha).consistent


def test_a_count_of_steps_taken_and_a_final_line():
    lines = [f"Cost after {100 * at + 1} iterations: {cost}" for at, cost in enumerate(COURSE)]
    diagnosis = diagnose_costs(problem_of("three_houses"), "\n".join([*lines, "Final cost after 1000: 686.70"]), 5e-7)
    assert diagnosis.consistent and "2,529.46 at step 1 to 687.69 at step 901" in diagnosis.finding.detail


@pytest.mark.parametrize("alpha", [5e-7, 0.01])
def test_the_chart_holds_every_printed_cost(alpha):
    problem = problem_of("three_houses")
    made = histories(problem, "none", alpha)
    shapes = [made[truth] for truth in [(), ("summed gradient",), ("wrong sign",), ("cost times m",), ("zscore",)]]
    for costs in [*shapes, [np.nan], [0.0, -3.0], [1e308, np.inf]]:
        figure = pasted_costs(diagnose_costs(problem, costs, alpha))
        dots = np.concatenate([trace.y for trace in figure.data if trace.mode == "markers"])
        heights = np.log10(dots) if figure.layout.yaxis.type == "log" else dots
        low, high = figure.layout.yaxis.range
        assert len(dots) == len(costs) and (low - 1e-9 <= heights).all() and (heights <= high + 1e-9).all()


@pytest.mark.parametrize(("first", "every", "factor"), [(1, 1, 1 / 3), (1, 1, 0.77), (100, 100, 2)])
def test_costs_that_differ_are_set_beside_the_correct_ones_of_the_same_steps(first, every, factor):
    houses = linreg.Problem.from_table(linreg.sample("three_houses"), "price")
    steps = first + every * np.arange(3)
    correct, theirs = (linreg.sweep(houses, [4e-7 * each])[0].costs_at(steps) for each in (1, factor))
    printed = "\n".join(f"Step {step}: Cost {cost:.12g}" for step, cost in zip(steps, theirs, strict=True))
    diagnosis = diagnose_costs(houses, printed, 4e-7)
    assert not diagnosis.consistent and diagnosis.correct_costs == pytest.approx(correct)
