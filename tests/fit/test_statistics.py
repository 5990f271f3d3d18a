import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.outliers_influence import variance_inflation_factor

from linreg import Degrees, InputError, Model, Problem, normal_equation, read_table, sweep
from linreg.course import teaching_curve
from linreg.descent.optimisers import Momentum
from linreg.fit import CrossValidation, Scores, explain_dependence, inference, textbook_solution
from linreg.fit.folds import fold_rows
from linreg.fit.predicting.predictions import predict_row
from linreg.fit.predicting.predictor import Predictor
from tests import nist
from tests.oracles import LAB_X, LAB_Y, correct_digits, plain_loop, random_problem, sample_problem
from tests.shared import needs_shared


def judged(y, predicted):
    return (
        metrics.root_mean_squared_error(y, predicted),
        metrics.mean_absolute_error(y, predicted),
        metrics.r2_score(y, predicted),
    )


def figures(scores):
    return scores.rmse, scores.mae, scores.r_squared


@needs_shared
@pytest.mark.parametrize("name", ["Norris", "Longley"])
def test_certified_standard_errors(name):
    X, y, _, certified = nist.load(name)
    assert correct_digits(inference.standard_errors(Problem(X, y)), certified) >= 10


@pytest.mark.parametrize("seed", range(8))
def test_intervals_agree_with_statsmodels(seed):
    X, y = random_problem(seed, features=3)
    problem, A = Problem(X, y), sm.add_constant(X)
    exact, fit = normal_equation(problem), sm.OLS(y, A).fit()
    assert inference.standard_errors(problem) == approx(fit.bse, rel=1e-9)
    assert np.transpose(inference.intervals(problem, exact)) == approx(fit.conf_int(), rel=1e-9)
    assert inference.variance_inflation(problem) == approx(
        [variance_inflation_factor(A, j) for j in (1, 2, 3)], rel=1e-9
    )
    expected = fit.get_prediction(np.append(1, 2 * X[0])).conf_int(obs=True)[0]
    assert predict_row(problem, 2 * X[0]).interval == approx(expected, rel=1e-9)


def test_only_weights_that_are_unique_have_errors():
    X, y = random_problem(0, features=2)
    problem = Problem(np.column_stack([X, 2 * X[:, 0], np.ones(len(y))]), y)
    b, _, w = sm.OLS(y, sm.add_constant(X)).fit().bse
    assert inference.standard_errors(problem) == approx([b, np.nan, w, np.nan, np.nan], nan_ok=True)
    assert inference.undetermined(problem, np.array([[1.0, 5, 2, 1], [1.0, 5, 2.1, 1]])).tolist() == [False, True]


def test_three_houses_have_no_intervals():
    problem = Problem(LAB_X, LAB_Y)
    assert np.isnan(inference.standard_errors(problem)).all()
    assert inference.undetermined(problem, np.array([*LAB_X, [1200, 3, 1, 40]], dtype=float)).tolist() == [0, 0, 0, 1]


def test_nearly_dependent_features():
    assert inference.nearly_dependent(sample_problem("longley"))[:2] == ["GNP ($ millions)", "year"]
    assert inference.nearly_dependent(sample_problem("houses")) == []


@pytest.mark.parametrize("seed", range(5))
def test_scores_agree_with_refitting_each_fold(seed):
    X, y = random_problem(seed, rows=37)
    problem = Problem(X, y)
    exact, descended, guessed = np.empty((3, 37))
    assert sorted(np.concatenate(fold_rows(37))) == list(range(37))
    for held in fold_rows(37):
        kept_X, kept_y = np.delete(X, held, axis=0), np.delete(y, held)
        Z, held_Z = ((rows - kept_X.mean(axis=0)) / kept_X.std(axis=0) for rows in (kept_X, X[held]))
        w, b, _ = plain_loop(Z, kept_y, 0.05, 30)
        exact[held], descended[held] = LinearRegression().fit(Z, kept_y).predict(held_Z), held_Z @ w + b
        guessed[held] = kept_y.mean()
    folds, model = CrossValidation(problem), normal_equation(problem)
    slow, wild = sweep(problem.scaled("zscore"), [0.05, 5], 30)
    assert figures(folds.of(problem.scaled("zscore"))) == approx(judged(y, exact), rel=1e-9)
    assert figures(folds.of(slow)) == approx(judged(y, descended), rel=1e-9)
    assert figures(folds.of_mean()) == approx(judged(y, guessed), rel=1e-9)
    assert figures(Scores.of(problem.residuals(model), problem)) == approx(judged(y, model.predict(X)), rel=1e-9)
    assert folds.of(wild) is None


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
def test_a_penalised_fit_is_scored_by_refitting_with_its_penalty(kind):
    X, y = random_problem(0, rows=37, features=4)
    predicted = np.empty(37)
    for held in fold_rows(37):
        kept_X, kept_y = np.delete(X, held, axis=0), np.delete(y, held)
        peer = Ridge(alpha=8 * len(kept_y) / 37) if kind == "ridge" else Lasso(alpha=8 / 37, tol=1e-12)
        predicted[held] = make_pipeline(StandardScaler(), peer).fit(kept_X, kept_y).predict(X[held])
    scaled = Problem(X, y).scaled("zscore")
    fit = scaled.penalised(8) if kind == "ridge" else Predictor(scaled, lasso=8)
    assert figures(CrossValidation(scaled.problem).of(fit)) == approx(judged(y, predicted), rel=1e-8)
    found = predict_row(fit, X[0])
    whole = make_pipeline(StandardScaler(), peer.set_params(alpha=8) if kind == "ridge" else peer).fit(X, y)
    assert found.value == approx(whole.predict(X[:1])[0]) and found.interval is None
    assert found.exact_value == approx(LinearRegression().fit(X, y).predict(X[:1])[0])
    assert found.lead.lower().startswith(f"{kind} at λ = 8 predicts")


def test_another_optimiser_is_retrained_and_described_as_itself():
    X, y = random_problem(0, rows=37)
    predicted, momentum = np.empty(37), Momentum(0.9)
    for held in fold_rows(37):
        fold = Problem(np.delete(X, held, axis=0), np.delete(y, held)).scaled("zscore")
        predicted[held] = sweep(fold, [0.01], 10, optimiser=momentum)[0].model.predict(X[held])
    scaled = Problem(X, y).scaled("zscore")
    run, wild = sweep(scaled, [0.01, 50], 10, optimiser=momentum)
    assert figures(CrossValidation(scaled.problem).of(run)) == approx(judged(y, predicted))
    assert "limit" not in str(predict_row(wild, X[0]))  # plain descent's would be untrue of it
    with pytest.raises(InputError, match="batches"):
        CrossValidation(scaled.problem).of(sweep(scaled, [0.01], 10, batch_size=4)[0])


def test_folds_of_an_ill_conditioned_table_keep_their_weights():
    x, y = teaching_curve("cos(x/2)", 40, 0.1)
    problem = Problem(x[:, None] ** np.arange(1, 13), y)
    misses = [
        np.polynomial.Chebyshev.fit(np.delete(x, held), np.delete(y, held), 12)(x[held]) - y[held]
        for held in fold_rows(len(x))
    ]
    scores = CrossValidation(problem).of(problem.scaled("zscore"))
    assert scores.rmse == approx(np.sqrt(np.mean(np.concatenate(misses) ** 2)), rel=1e-4)


@pytest.mark.parametrize(
    "ask",
    [
        lambda problem: textbook_solution(problem).parameters.tolist(),
        lambda problem: inference.standard_errors(problem).tolist(),
        lambda problem: inference.intervals(problem, Model([1], 0))[0].tolist(),
        lambda problem: inference.variance_inflation(problem).tolist(),
        lambda problem: CrossValidation(problem).of_mean(),
        lambda problem: Degrees.of(problem).fit(2).coefficients.tolist(),
        inference.degrees_of_freedom,
        explain_dependence,
    ],
)
def test_a_scaled_problem_serves_for_a_problem_and_other_things_are_refused(ask):
    table = read_table(b"x,y\n1,2\n2,5\n4,7\n5,12\n")
    problem = Problem.from_table(table, "y")
    assert ask(problem.scaled("zscore")) == ask(problem)
    for other in table, table.frame, problem.scaled("zscore").penalised(1):
        with pytest.raises(InputError):
            ask(other)
