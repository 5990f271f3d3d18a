"""Code that the checker once misjudged, models, and the advice that comes with every doubt."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from linreg import check, compute_gradient
from linreg.course import take_step
from linreg.words.mistakes import DOUBTS
from tests.checking import course_styles as course

x, y = np.array([1.0, 2, 3, 4]), np.array([3.0, 4, 8, 9])  # w = 2.2, b = 0.5
X, X1, Y = x[:, None], np.column_stack([np.ones(4), x]), y[:, None]
m = 4


def column_loop(X, y, alpha, num_iters):
    m, n = X.shape
    w, b = np.zeros((n, 1)), 0.0
    for _ in range(num_iters):
        e = X @ w + b - y
        w, b = w - alpha * (X.T @ e).mean(1, keepdims=True) / m, b - alpha * e.mean()
    return w, b


def sum_cost(X, y, w):
    return ((y - X @ w) ** 2).sum()


def downhill(X, y, w):
    return X.T @ (y - X @ w)


def adding_loop(X, y, w, alpha, num_iters):
    for _ in range(num_iters):
        w += 2 * alpha * downhill(X, y, w)
    return w


def theta_cost(X, y, theta):
    return ((X @ theta - y) ** 2).sum() / (2 * len(y))


def with_global_m(X, y, theta):
    return sum((X[i] @ theta - y[i]) ** 2 for i in range(m)) / (2 * m)


class Descending:
    def __init__(self, lr=0.1, n_iters=1000):
        self.lr, self.n_iters = lr, n_iters

    def slopes(self, X, error):
        return X.T @ error / len(X), error.mean()

    def fit(self, X, y):
        self.w, self.b = np.zeros(X.shape[1]), 0.0
        for _ in range(self.n_iters):
            dw, db = self.slopes(X, X @ self.w + self.b - y)
            self.w, self.b = self.w - self.lr * dw, self.b - self.lr * db
        return self

    def predict(self, X):
        return X @ self.w + self.b


class WithMomentum(Descending):
    def slopes(self, X, error):
        self.velocity = 0.5 * getattr(self, "velocity", 0) + np.append(*super().slopes(X, error))
        return self.velocity[:-1], self.velocity[-1]


class SlowsDown(Descending):
    def slopes(self, X, error):
        self.lr *= 0.999
        return super().slopes(X, error)


class WithoutB(Descending):
    def slopes(self, X, error):
        return X.T @ error / len(X), 0.0


class KeepsItsFirstRate(Descending):
    def __init__(self, lr=0.01, n_iters=1000):
        super().__init__(lr, n_iters)
        self.first = lr

    def fit(self, X, y):
        self.lr = self.first
        super().fit(X, y)


def wrapped(kind):
    def descent(X, y, w, b, alpha, num_iters):
        fitted = kind(alpha, num_iters).fit(X, y)
        return fitted.w, fitted.b

    return descent


def test_their_y_decides_whether_a_loop_broadcasts():
    assert np.allclose(np.append(*column_loop(X, y, 0.1, 5000)), [0, 6])
    report = check(descent=column_loop, X=X, y=y)
    assert report.ok is False and report.mistakes == ("broadcast",) and "y = [4, 9, 2]" in str(report)
    assert check(descent=column_loop, X=X, y=Y).ok
    report = check(descent=column_loop)
    assert report.ok is None and "works for NumPy arrays with y as a column" in str(report)


def test_a_downhill_sum_is_correct_with_its_cost_and_has_its_own_limit():
    report = check(sum_cost, downhill, adding_loop, X=X1, y=y, alpha=0.1)
    assert report.ok and report.rate.diverges and report.rate.limit == pytest.approx(0.0299, abs=5e-5)
    assert np.allclose(adding_loop(X1, y, np.zeros(2), 0.99 * report.rate.limit, 5000), [0.5, 2.2])
    alone = check(descent=adding_loop, X=X1, y=y, alpha=0.1)
    assert alone.ok is None and alone.rate is None and "cost=" in str(alone)


def test_a_column_y_goes_with_a_column_theta():
    def one_at_a_time(X, y, theta, alpha, num_iters):
        for _ in range(num_iters):
            theta[0, 0] -= alpha * np.mean(X @ theta - y)
            theta[1, 0] -= alpha * np.mean((X @ theta - y) * X[:, 1:])
        return theta

    assert check(cost=theta_cost, X=X1, y=Y).ok
    for data in {}, {"X": X1, "y": Y}:
        report = check(descent=one_at_a_time, **data)
        assert report.mistakes == ("not simultaneous",) and "Error" not in str(report)


@pytest.mark.parametrize("data", [{}, {"X": X1, "y": y}])
def test_a_global_m_is_said_to_be_fixed(data):
    report = check(cost=with_global_m, **data)
    assert report.mistakes == ("fixed m",) and "m is fixed at 4" in str(report)


def test_results_that_need_their_gradient_are_read_without_pytorch():
    class Tracked:
        def __init__(self, values):
            self.detach = lambda: values

        def __array__(self, *arguments, **named):
            raise RuntimeError("Can't call numpy() on Tensor that requires grad.")

    assert check(descent=lambda X, y, w, b, lr, epochs: map(Tracked, wrapped(Descending)(X, y, w, b, lr, epochs))).ok


@pytest.mark.parametrize("model", [Descending, Descending(0.05, 9000).fit(X, y), WithMomentum, LinearRegression()])
def test_correct_models(model):
    assert check(model=model).ok and check(model=model, X=X, y=y).lead == "Your model is correct."


def test_a_fit_that_starts_from_zero_is_correct_when_wrapped():
    assert check(descent=wrapped(Descending)).ok


@pytest.mark.parametrize("kind", [Descending, WithMomentum, SlowsDown])
def test_a_model_is_told_what_it_needs_and_that_works(kind):
    slow, wild = kind(0.01, 20), kind(0.5, 1000)
    assert check(model=slow, X=X, y=y).ok and "more steps" in check(model=slow, X=X, y=y).lead
    assert check(model=wild, X=X, y=y).ok and "a smaller learning rate" in check(model=wild, X=X, y=y).lead
    assert not hasattr(slow, "w")
    for mended in kind(0.01, 20_000), kind(0.1, 1000):
        assert check(model=mended, X=X, y=y).lead == "Your model is correct."


def test_a_model_whose_predictions_are_wrong():
    class Forgetful(Descending):
        def predict(self, X):
            return X @ self.w

    class ScalesOnlyToFit(Descending):
        def fit(self, X, y):
            super().fit((X - X.mean(axis=0)) / X.std(axis=0), y)

    for model in Forgetful, ScalesOnlyToFit, WithoutB:
        assert check(model=model, X=X, y=y).ok is False


def doubt(name, before, after, then=True):
    return pytest.param(name, before, after, then, id=name)


def points_cost(b, m, points):
    return np.mean([(m * x + b - y) ** 2 for x, y in points])


def shown_only(X, y, w, b, alpha, num_iters):
    print(wrapped(Descending)(X, y, w, b, alpha, num_iters))


def calls_clipped(X, y, w, b, alpha, num_iters):
    return course.descent(X, y, w, b, course.cost, clipped, alpha, num_iters)


clipped = course.clipped
ADVICE = [
    doubt("needs the cost", {"descent": adding_loop}, {"descent": adding_loop, "cost": sum_cost}),
    doubt("needs the cost", {"descent": adding_loop}, {"descent": adding_loop, "cost": theta_cost}, then=False),
    doubt("needs the gradient", {"cost": sum_cost}, {"cost": sum_cost, "gradient": downhill, "descent": adding_loop}),
    doubt("needs the loop", {"gradient": downhill}, {"cost": sum_cost, "gradient": downhill, "descent": adding_loop}),
    doubt(
        "needs the others",
        {"gradient": clipped, "descent": calls_clipped},
        {"gradient": course.gradient, "descent": course.descent},
    ),
    doubt(
        "needs the data",
        {"gradient": course.not_transposed},
        {"gradient": course.not_transposed, "X": X, "y": y},
        False,
    ),
    doubt("needs ones", {"model": WithoutB}, {"model": WithoutB, "X": X1, "y": y}),
    doubt("needs the class", {"model": KeepsItsFirstRate()}, {"model": KeepsItsFirstRate}),
    doubt(
        "needs names",
        {"descent": lambda X, y, w, b, lr, epochs: wrapped(Descending)(X, y, w, b, lr, epochs)[::-1]},
        {
            "descent": lambda X, y, w, b, lr, epochs: dict(
                zip("wb", wrapped(Descending)(X, y, w, b, lr, epochs), strict=True)
            )
        },
    ),
    doubt("needs a wrapper", {"descent": shown_only}, {"descent": wrapped(Descending)}),
    doubt(
        "needs a wrapper",
        {"cost": points_cost},
        {"cost": lambda X, y, w, b: points_cost(b, w, np.column_stack([X, y])), "X": x, "y": y},
    ),
    doubt(
        "needs settings",
        {"descent": lambda X, y: wrapped(Descending)(X, y, 0, 0, 0.1, 500)},
        {"descent": lambda X, y, alpha, num_iters: wrapped(Descending)(X, y, 0, 0, alpha, num_iters)},
    ),
    doubt("other method", {"descent": wrapped(SlowsDown)}, {"model": SlowsDown}),
    doubt("other cost", {"cost": course.fourth_powers}, {"cost": course.cost}),
    doubt(
        "may be meant",
        {"cost": course.mean_squared_error, "descent": wrapped(Descending)},
        {"cost": course.cost, "descent": wrapped(Descending)},
    ),
    doubt(
        "not together",
        {"gradient": lambda w, b, X, y: course.gradient(X, y, w, b), "descent": course.descent},
        {"gradient": course.gradient, "descent": course.descent},
    ),
    doubt("reads from outside", {"cost": lambda X, y, theta: theta_cost(X1, Y, theta)}, {"cost": theta_cost}),
    doubt("needs the data", {"descent": column_loop}, {"descent": column_loop, "X": X, "y": Y}),
    doubt(
        "needs that form",
        {"cost": course.cost, "X": X.tolist(), "y": y.tolist()},
        {"cost": course.cost, "X": X, "y": y},
    ),
    doubt(
        "needs the data",
        {"gradient": course.gradient_broadcasts, "X": X, "y": y},
        {"gradient": course.gradient_broadcasts, "X": X, "y": y, "w": np.zeros((1, 1))},
    ),
]


@pytest.mark.parametrize(("name", "before", "after", "then"), ADVICE)
def test_following_the_advice_gives_a_verdict(name, before, after, then):
    report = check(**before)
    assert report.ok is None and name in [it.doubt for each in report.functions for it in each.remarks]

    assert check(**after).ok is then, check(**after)


def test_every_piece_of_advice_is_followed_above():
    assert {each.id for each in ADVICE} == set(DOUBTS)


def rounded_gradient(X, y, w, b):
    return tuple(np.round(part, 2) for part in course.gradient(X, y, w, b))


def through_the_origin(x, y, w):
    return sum(2 * a * (w * a - target) for a, target in zip(x, y, strict=False)) / len(x)


def in_batches(X, y, alpha, num_iters):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(num_iters):
        for at in range(0, len(y), 48):
            w, b = take_step(X[at : at + 48], y[at : at + 48], w, b, alpha, compute_gradient)
    return w, b


def scales_first(X, y, alpha, num_iters):
    return in_batches((X - X.min(axis=0)) / np.ptp(X, axis=0), y, alpha, num_iters)


@pytest.mark.parametrize(
    "functions",
    [
        {"cost": course.cost, "gradient": rounded_gradient},
        {"gradient": through_the_origin},
        {"descent": in_batches},
        {"descent": scales_first},
    ],
)
def test_correct_code_that_is_not_recognised_is_not_wrong(functions):
    assert check(**functions).ok is None and check(**functions, X=X, y=y).ok is None


def test_an_unrecognised_model_that_skips_a_row_is_not_correct():
    class Skipping(SlowsDown):
        def fit(self, X, y):
            super().fit(X[:-1], y[:-1])

    assert not check(model=Skipping).ok


def test_momentum_is_correct_and_is_not_given_the_limit_of_plain_descent():
    def descent(X, y, w, b, alpha, num_iters):
        velocity = 0
        for _ in range(num_iters):
            velocity = 0.8 * velocity + 0.2 * np.append(*course.gradient(X, y, w, b))
            w, b = w - alpha * velocity[1:], b - alpha * velocity[0]
        return w, b

    report = check(gradient=course.gradient, descent=descent, X=X, y=y, alpha=0.3)
    assert report.ok and report.rate is None and "keeps 0.8 of the step" in str(report)
    assert np.allclose(np.append(*descent(X, y, np.zeros(1), 0, 0.3, 2000)), [2.2, 0.5])  # plain descent diverges


def test_sums_that_are_never_reset_are_wrong_although_the_loop_arrives():
    class NeverResets(Descending):
        def slopes(self, X, error):
            self.sums = (getattr(self, "sums", 0) + np.append(X.T @ error, error.sum())) / len(X)
            return self.sums[:-1], self.sums[-1]

    assert np.allclose(NeverResets().fit(X, y).w, 2.2)
    assert check(model=NeverResets).mistakes == check(descent=wrapped(NeverResets)).mistakes == ("gradient not reset",)


def test_a_loop_is_checked_without_the_gradient_that_it_takes():
    def descent(theta, X, y, gradient, lr, steps):
        for _ in range(steps):
            theta = theta - lr * gradient(theta, X, y)
        return theta

    assert check(descent=descent).ok and check(descent=descent, X=X1, y=Y).ok


def test_a_long_loop_is_run_only_a_few_times_and_formats_nothing_that_it_prints():
    calls, formatted = [], []

    class Shown:
        def __str__(self):
            formatted.append(self)
            return ""

    def descent(x, y):
        calls.append(print(Shown()))
        return np.polyfit(x, y, 1)

    assert check(descent=descent).lead.startswith("Your descent reaches the correct answer")
    assert len(calls) <= 2 and not formatted


class MinMaxModel:
    def __init__(self, lr=0.01, epochs=1000):
        self.lr, self.epochs = lr, epochs

    def fit(self, X, y):
        self.low, self.span, self.w, self.b = X.min(0), np.ptp(X, axis=0), np.zeros(X.shape[1]), 0.0
        for _ in range(self.epochs):
            error = self.predict(X) - y
            self.w -= self.lr * ((X - self.low) / self.span).T @ error / len(y)
            self.b -= self.lr * error.mean()

    def predict(self, X):
        return (X - self.low) / self.span @ self.w + self.b


@pytest.mark.parametrize("epochs", [100, 500, 1000, 2000])
def test_a_model_that_scales_its_features_is_correct_at_any_number_of_steps(epochs):
    report = check(model=MinMaxModel(epochs=epochs), X=X, y=y)
    assert report.ok and "more steps" in report.lead
    assert check(model=MinMaxModel(epochs=20_000), X=X, y=y).lead == "Your model is correct."


def with_fixed_settings(lr, epochs):
    class Fixed:
        def fit(self, X, y):
            self.inner = MinMaxModel(lr, epochs)
            self.inner.fit(X, y)

        def predict(self, X):
            return self.inner.predict(X)

    return Fixed


@pytest.mark.parametrize("epochs", [100, 1000, 3000])
def test_a_model_whose_steps_cannot_be_raised_is_not_wrong_for_stopping_short(epochs):
    assert check(model=with_fixed_settings(0.01, epochs), X=X, y=y).ok is not False


def test_a_model_whose_fixed_rate_overflows_on_their_data_needs_a_smaller_one():
    class Fixed:
        def fit(self, x, y):
            self.w = self.b = 0.0
            for _ in range(1000):
                error = self.predict(x) - y
                self.w, self.b = self.w - 0.5 * np.mean(error * x), self.b - 0.5 * np.mean(error)

        def predict(self, x):
            return self.w * x + self.b

    assert check(model=Fixed, X=x, y=y).lead == "Your model is correct, but it needs a smaller learning rate."


@pytest.mark.parametrize("ddof, outcome, ok", [(1, np.positive, True), (0, np.positive, False), (1, abs, False)])
def test_a_formula_must_be_right_on_few_rows_and_for_either_sign(ddof, outcome, ok):
    class Formula:
        def fit(self, x, y):
            self.w = np.cov(x, y)[0, 1] / np.var(x, ddof=ddof)
            self.b = y.mean() - self.w * x.mean()

        def predict(self, x):
            return outcome(self.w * x + self.b)

    assert bool(check(model=Formula, X=x, y=y).ok) is ok


def test_a_loop_that_can_move_only_one_way_is_not_correct():
    def always_up(x, y, alpha, iters):
        w = b = 0.0
        for _ in range(iters):
            error = w * x + b - y
            w, b = w + alpha * abs(np.mean(error * x)), b + alpha * abs(error.mean())
        return w, b

    def never_negative(x, y, alpha, iters):
        w = b = 0.0
        for _ in range(iters):
            error = w * x + b - y
            w, b = max(w - alpha * np.mean(error * x), 0.0), b - alpha * error.mean()
        return w, b

    assert not check(descent=always_up, X=x, y=y).ok and not check(descent=never_negative, X=x, y=y[::-1]).ok


def test_a_loop_that_centres_its_features_is_not_wrong():
    def descent(X, y, alpha, iters):
        X, w, b = X - X.mean(axis=0), np.zeros(X.shape[1]), 0.0
        for _ in range(iters):
            error = X @ w + b - y
            w, b = w - alpha * X.T @ error / len(y), b - alpha * error.mean()
        return w, b

    assert check(descent=descent, X=X, y=y).ok is None
