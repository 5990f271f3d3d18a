"""What is said of the four scalings, held against the plain loop."""

import numpy as np
import pytest

import linreg
from linreg import SCALINGS, Problem, compare_scalings
from tests.oracles import figures_in, sample_problem, scale_by_hand, steps_by_loop


def mild_problem(seed):
    """Unscaled, a real loop can finish it; some of these gain nothing from scaling."""
    rng = np.random.default_rng(seed)
    n = seed % 3 + 1
    X = rng.normal(size=(30, n)) * rng.uniform(0.7, 3, n) + rng.uniform(0, 2, n) * (seed % 2)
    return X, X @ rng.normal(size=n) + rng.normal(3, 1, 30)


@pytest.mark.parametrize("seed", range(12))
def test_printed_rates_give_the_printed_steps_and_no_typable_rate_is_faster(seed):
    X, y = mild_problem(seed)
    comparison = compare_scalings(Problem(X, y))
    fewest = {}
    for scaling in SCALINGS:
        trial, Z = comparison.trial(scaling), scale_by_hand(X, scaling)
        printed = [float(f"{run.alpha:.3g}") for run in (trial.fastest, trial.safe)]
        needed = [trial.fastest.steps_needed, trial.safe.steps_needed]
        assert steps_by_loop(Z, y, printed, max(needed)).tolist() == needed
        assert printed[1] == pytest.approx(0.9 * trial.scaled.alpha_limit, rel=0.005)
        rivals = {float(f"{alpha:.3g}") for alpha in trial.scaled.alpha_limit * np.linspace(0.3, 0.994, 200)}
        assert steps_by_loop(Z, y, list(rivals), needed[0]).min() >= needed[0]
        fewest[scaling] = needed[0]

    finding, unscaled = linreg.explain(comparison), fewest.pop("none")
    assert set(figures_in(finding.lead)) == {unscaled, min(fewest.values())}
    for scaling, steps in fewest.items():
        finding = comparison.finding_for(scaling)
        assert set(figures_in(finding.lead)) == {unscaled, steps}
        assert ("gains nothing" in finding.detail) == (unscaled <= steps)


def test_one_zscored_feature_needs_one_step():
    houses = sample_problem("houses")
    finding = linreg.explain(compare_scalings(Problem(houses.X[:, 0], houses.y)))
    assert (finding.scaling, finding.scaled_alpha, finding.scaled_steps) == ("z-scores", 1, 1)


def test_large_values_are_blamed_only_where_they_set_the_limit():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(40, 2)), rng.normal(size=40)
    finding = compare_scalings(Problem(X * [1, 100], y)).finding
    assert finding.large_valued == ("x2",)
    assert figures_in(finding.detail)[-1] == pytest.approx(finding.scaled_alpha / finding.unscaled_alpha, rel=0.05)
    assert compare_scalings(Problem(X * [1, 0.001], y)).finding.large_valued == ()


def test_a_scaled_problem_is_compared_like_its_problem_and_anything_else_is_refused():
    houses = sample_problem("houses")
    assert compare_scalings(houses.scaled("max")).finding == compare_scalings(houses).finding
    with pytest.raises(linreg.InputError):
        compare_scalings([1, 2, 3])
