import numpy as np
import pytest
from pytest import approx

from linreg import SCALINGS, InputError, Problem, compute_cost, explain
from linreg.course.line import Guess
from tests.oracles import figures_in, plain_loop, random_problem, scale_by_hand


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_finding_gives_the_costs_and_the_slopes_are_the_loops(scaling):
    for seed in range(15):
        X, y = random_problem(seed, features=1)
        ends, Z = np.random.default_rng(seed).normal(size=2), scale_by_hand(X, scaling)
        guess = Guess.from_ends(Problem(X, y).scaled(scaling), *ends)
        assert guess.ends == approx(ends)
        assert guess.predict([X.min(), X.max()]) == approx(y.mean() + ends * y.std())
        slope, intercept = np.polyfit(Z[:, 0], y, 1)
        finding = explain(guess)
        costs = [compute_cost(Z, y, [guess.w], guess.b), compute_cost(Z, y, [slope], intercept)]
        assert figures_in(finding.lead) == approx(costs, rel=1e-4)
        (w,), b, _ = plain_loop(Z, y, 1e-3, 1, ([guess.w], guess.b))
        assert guess.slopes == approx(((guess.w - w) / 1e-3, (guess.b - b) / 1e-3), rel=1e-6)


def test_the_best_line_and_one_that_is_only_too_low():
    scaled = Problem(*random_problem(0, features=1)).scaled("zscore")
    best = Guess.best(scaled)
    assert "as good as the best" in best.finding.lead
    assert not Guess(scaled, best.w, best.b - 1).finding.is_best


def test_what_is_not_one_line_is_refused():
    X, y = random_problem(0, features=2)
    one = Problem(X[:, :1], y)
    for scaled, w in [
        (Problem(X, y).scaled("none"), 0),
        (Problem(0 * X[:, :1], y).scaled("none"), 0),
        (one.scaled("none").penalised(1), 0),
        (one, 0),
        (one.scaled("none"), np.nan),
    ]:
        with pytest.raises(InputError):
            Guess(scaled, w, 0)
