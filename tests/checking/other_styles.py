"""Correct and wrong code with lists, pandas, columns, 32-bit floats, np.matrix, other results, and two mistakes."""

from collections import namedtuple
from functools import partial

import numpy as np
import pandas as pd

from tests.checking.table import Table

table = Table()

# Correct


@table("cost")
def cost_in_lists(rows, targets, weights, bias):
    if not rows:
        return 0.0
    guesses = [sum(a * c for a, c in zip(row, weights, strict=True)) + bias for row in rows]
    return sum((guess - target) ** 2 for guess, target in zip(guesses, targets, strict=True)) / (2 * len(rows))


@table("descent")
def descent_in_lists(X, y, theta, lr, n_epochs):
    rows = [[1.0, *row] for row in X]
    for _ in range(n_epochs):
        errors = [sum(t * v for t, v in zip(theta, row, strict=True)) - y[i] for i, row in enumerate(rows)]
        slopes = [sum(e * row[j] for e, row in zip(errors, rows, strict=True)) / len(y) for j in range(len(theta))]
        theta = [t - lr * slope for t, slope in zip(theta, slopes, strict=True)]
    return theta


@table("gradient")
def gradient_in_pandas(X, y, w, b):
    error = X.dot(w) + b - y
    return error.mean(), X.mul(error, axis=0).mean()


@table("cost")
def cost_by_iloc(X, y, w, b):
    return sum((X.iloc[i].to_numpy() @ w + b - y.iloc[i]) ** 2 for i in range(len(X))) / (2 * len(X))


@table("cost")
def cost_in_columns(X, y, theta):
    error = X @ theta - y
    return (error.T @ error)[0, 0] / (2 * len(y))


@table("gradient")
def reshapes_everything(X, y, w, b):
    error = X @ w.reshape(-1, 1) + b - y.reshape(-1, 1)
    return error.mean(axis=0), X.T @ error / len(y)


@table("descent")
def makes_its_own_column(X, y, alpha=0.01, iterations=1000):
    X = np.c_[np.ones(len(X)), X]
    theta = np.zeros((X.shape[1], 1))
    for _ in range(iterations):
        theta -= alpha / len(y) * X.T @ (X @ theta - y)
    return theta


@table("gradient")
def gradient_in_32_bits(X, y, w, b):
    X, y, w = (np.asarray(each, dtype=np.float32) for each in (X, y, w))
    error = X @ w + np.float32(b) - y
    return error.mean(), X.T @ error / np.float32(len(y))


@table("descent")
def descent_in_32_bits(X, y, w_in, b_in, alpha, num_iters):
    w, b, costs = w_in.astype(np.float32), np.float32(b_in), np.empty(num_iters, np.float32)
    for step in range(num_iters):
        dj_db, dj_dw = gradient_in_32_bits(X, y, w, b)
        w -= np.float32(alpha) * dj_dw
        b -= np.float32(alpha) * dj_db
        costs[step] = np.mean((X @ w + b - y) ** 2) / 2
    return w, b, costs


@table("cost", doubtful=True)
def cost_in_matrices(X, y, theta):
    return np.sum(np.power(X * theta.T - y, 2)) / (2 * len(X))


@table("descent")
def descent_in_matrices(X, y, theta, alpha, iters):
    costs = []
    for _ in range(iters):
        theta = theta - alpha / len(X) * (X * theta.T - y).T * X
        costs.append(cost_in_matrices(X, y, theta))
    return theta, costs


@table("gradient")
def gradient_as_a_dict(X, y, w, b):
    error = X @ w + b - y
    return {"dw": X.T @ error / len(y), "db": error.mean()}


@table("gradient")
def gradient_as_one_vector(X, y, w, b):
    error = X @ w + b - y
    return np.append(X.T @ error, error.sum()) / len(y)


@table("gradient")
def gradient_with_its_cost(X, y, w, b):
    error = X @ w + b - y
    return error @ error / (2 * len(y)), error.mean(), error @ X / len(y)


@table("gradient")
def parameters_first(w, b, X, Y):
    error = X @ w + b - Y
    return error @ X / len(Y), error.mean()


@table("descent")
def slope_and_intercept(x, y, m, c, L, epochs):
    for _ in range(epochs):
        guess = m * x + c
        m, c = m - L * (-2 / len(x)) * sum(x * (y - guess)), c - L * (-2 / len(x)) * sum(y - guess)
    return m, c


@table("descent")
def two_thetas(x, y, theta0, theta1, alpha, num_iters):
    for _ in range(num_iters):
        error = theta0 + theta1 * x - y
        theta0, theta1 = theta0 - alpha * error.mean(), theta1 - alpha * (error * x).mean()
    return theta0, theta1


Fit = namedtuple("Fit", "history bias weights")


@table("descent", doubtful=True)
def starts_at_random(X, y, *, learning_rate, n_iterations):
    rng = np.random.default_rng()
    w, b, history = rng.normal(size=X.shape[1]), rng.normal(), []
    for _ in range(n_iterations):
        error = X @ w + b - y
        w, b = w - learning_rate * error @ X / len(y), b - learning_rate * error.mean()
        history.append(error @ error)
    return Fit(history, b, w)


@table("descent")
def records_in_a_dict(X, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
    w, b, record = w_in + 0, b_in, {"cost": [], "iter": []}
    for step in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w=w, b=b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        record["cost"].append(cost_function(X, y, w, b))
        record["iter"].append(step)
    return w, b, record


@table("descent")
def is_told_m(x, y, theta, alpha, m, numIterations):
    for _ in range(numIterations):
        theta = theta - alpha * x.T @ (x @ theta - y) / m
    return theta


@table("descent")
def decays_its_weights(X, y, w, b, alpha, num_iters, lambda_):
    for _ in range(num_iters):
        error = X @ w + b - y
        w, b = w * (1 - alpha * lambda_ / len(y)) - alpha * error @ X / len(y), b - alpha * error.mean()
    return w, b


@table("descent")
def stops_when_settled(X, y, w, b, alpha, max_iter, tol=1e-8):
    sizes = []
    for _ in range(max_iter):
        error = X @ w + b - y
        w, b = w - alpha * error @ X / len(y), b - alpha * error.mean()
        sizes.append(np.linalg.norm(error @ X / len(y)))
        if sizes[-1] < tol:
            break
    return w, b, sizes


class Regression:
    def loss(self, X, y, w, b):
        return 0.5 * np.square(np.einsum("ij,j->i", X, w) + b - y).mean()


def weighted(X, y, w, b, strength):
    return Regression().loss(X, y, w, b) + strength * w @ w


table.add("a method", cost=Regression().loss)
table.add("a partial", cost=partial(weighted, strength=0.001))
table.add("a lambda", cost=lambda a, t, v, k: np.linalg.norm(a @ v + k - t) ** 2 / len(t) / 2)
table.add("matrices throughout", doubtful=True, cost=cost_in_matrices, descent=descent_in_matrices)
table.add("32 bits throughout", cost=Regression().loss, gradient=gradient_in_32_bits, descent=descent_in_32_bits)

# Wrong


@table("cost", "first row skipped")
def lists_from_one(xs, ys, w, b):
    return sum([(w * xs[i] + b - ys[i]) ** 2 for i in range(1, len(xs))]) / (2 * len(xs))


@table("gradient", "missing 1/m")
def pandas_sums(X, y, w, b):
    error = X.dot(w) + b - y
    return error.sum(), X.mul(error, axis=0).sum()


@table("cost", "raises")
def pandas_with_a_typo(X, y, w, b):
    rows = X.to_numpy()
    return np.meen((rows @ w + b - y) ** 2) / 2


@table("gradient", "wrong sign", doubtful=True)
def columns_backwards(X, y, theta):
    return X.T @ (y.reshape(-1, 1) - X @ theta.reshape(-1, 1)) / len(y)


@table("gradient", "halved")
def halved_in_32_bits(X, y, w, b):
    dj_db, dj_dw = gradient_in_32_bits(X, y, w, b)
    return dj_db / 2, dj_dw / 2


@table("descent", "not simultaneous")
def matrices_in_turn(X, y, theta, alpha, iters):
    for _ in range(iters):
        for j in range(theta.shape[1]):
            theta[0, j] -= alpha / len(X) * np.sum(np.multiply(X * theta.T - y, X[:, j]))
    return theta


@table("gradient", "x in dj_db")
def dict_with_x_twice(x, y, w, b):
    error = w * x + b - y
    return {"dj_dw": np.mean(error * x), "dj_db": np.mean(error * x)}


@table("gradient", "wrong sign", "missing 1/m")
def backwards_and_summed(X, y, w, b):
    error = y - X @ w - b
    return error.sum(), error @ X


@table("gradient", "last row only")
def swapped_and_assigned(X, y, w, b):
    error = X[-1] @ w + b - y[-1]
    return error * X[-1] / len(y), error / len(y)


@table("cost", "not squared", "b left out")
def unsquared_without_b(X, y, w, b):
    return np.sum(X @ w - y) / (2 * len(y))


@table("descent", "never updated")
def summed_without_b(X, y, w, b, alpha, num_iters):
    for _ in range(num_iters):
        w = w - alpha * X.T @ (X @ w + b - y)
    return w, b


@table("descent", "integer weights")
def starts_from_integer_zeros(X, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
    w, b = np.array([0] * X.shape[1]), b_in
    for _ in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w, b)
        w[:] = w - alpha * dj_dw
        b = b - alpha * dj_db
    return w, b


@table("descent", "broadcast", doubtful=True)
def loop_broadcasts(X, y, w, b, alpha, num_iters):
    for _ in range(num_iters):
        error = (X @ w + b)[:, None] - y
        w, b = w - alpha * (X.T @ error).mean(axis=1) / len(y), b - alpha * error.mean()
    return w, b


@table("descent", "multiplied by m")
def records_a_wrong_cost(X, y, theta, alpha, num_iters):
    costs = []
    for _ in range(num_iters):
        theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
        costs.append(1 / 2 * len(y) * np.sum((X @ theta - y) ** 2))
    return theta, costs


@table("descent", "unknown")
def records_the_first_cost(X, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
    w, b, costs = w_in, b_in, []
    for _ in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        costs.append(cost_function(X, y, w_in, b_in))
    return w, b, costs


@table("gradient", doubtful=True)
def sums_without_an_axis(X, y, w, b):
    error = X @ w + b - y
    return error.mean(), np.sum(X.T * error) / len(y)


@table("cost", "changes its input")
def subtracts_from_y(X, y, w, b):
    y -= X @ w + b
    return y @ y / (2 * len(y))


@table("gradient", "b penalised")
def penalises_theta_0(X, y, theta, lam):
    return (X.T @ (X @ theta - y) + lam * theta) / len(y)


@table("gradient", "unknown", doubtful=True)
def three_times(X, y, w, b):
    error = X @ w + b - y
    return 3 * error.mean(), 3 * error @ X / len(y)


@table("cost", "unknown", doubtful=True)
def by_the_median(X, y, w, b):
    return pd.Series((X @ w + b - y) ** 2).median() / 2


@table("descent", doubtful=True)
def slows_down(X, y, w, b, alpha, num_iters):
    for step in range(num_iters):
        error = X @ w + b - y
        w, b = w - alpha / (1 + step) * error @ X / len(y), b - alpha / (1 + step) * error.mean()
    return w, b


@table("gradient", "unknown")
def gives_nan(X, y, w, b):
    return np.nan, np.full(len(w), np.nan)


def half_the_mean_square(X, y, w, b):
    return np.mean((X @ w + b - y) ** 2) / 2


@table("gradient")
def differences_with_an_epsilon(X, y, w, b, eps=1e-5):
    def slope(dw, db):
        rise = half_the_mean_square(X, y, w + dw, b + db) - half_the_mean_square(X, y, w - dw, b - db)
        return rise / (2 * eps)

    return slope(0, eps), np.array([slope(dw, 0) for dw in eps * np.eye(len(w))])


table.add("must be told its epsilon", gradient=lambda X, y, w, b, eps: differences_with_an_epsilon(X, y, w, b, eps))


@table("cost", conventions={"penalty"})
def calls_lambda_alpha(X, y, w, b, alpha=0):
    return half_the_mean_square(X, y, w, b) + alpha * w @ w / (2 * len(y))


table.add("calls lambda l", conventions={"penalty"}, cost=lambda X, y, w, b, l: calls_lambda_alpha(X, y, w, b, l))  # noqa: E741
table.add("alpha + beta x", cost=lambda x, y, alpha, beta: np.mean((alpha + beta * x - y) ** 2) / 2)
table.add("ax + b", cost=lambda x, y, a, b: np.mean((a * x + b - y) ** 2) / 2)
table.add(
    "a + bx",
    cost=lambda x, y, a, b: np.mean((a + b * x - y) ** 2) / 2,
    gradient=lambda x, y, a, b: (np.mean(a + b * x - y), np.mean((a + b * x - y) * x)),
)
table.add("a + bx with no square", "not squared", cost=lambda x, y, a, b: np.mean(a + b * x - y) / 2)
table.add(
    "counts steps in n",
    descent=lambda X, y, w, b, lr=0.1, n=9: stops_when_settled(X, y, w, b, lr, n, 0)[:2],
)
table.add("one feature with a capital X", cost=lambda X, y, w, b: np.mean((X * w + b - y) ** 2) / 2)
table.add("calls the rate step", descent=lambda X, y, w, b, step, its: stops_when_settled(X, y, w, b, step, its, 0)[:2])
table.add(
    "calls the rate eps",
    doubtful=True,
    descent=lambda X, y, w, b, eps, its: stops_when_settled(X, y, w, b, eps, its, 0)[:2],
)


def step(X, y, w, b, alpha):
    error = np.dot(X, w) + b - y
    return w - alpha * error @ X / len(y), b - alpha * error.mean()


@table("descent")
def parameters_as_a_pair(X, y, w, b, alpha, num_iters):
    costs = []
    for _ in range(num_iters):
        w, b = step(X, y, w, b, alpha)
        costs.append(np.mean((X @ w + b - y) ** 2) / 2)
    return (w, b), costs


@table("descent")
def every_step_yielded(X, y, w, b, alpha, num_iters):
    for _ in range(num_iters):
        w, b = step(X, y, w, b, alpha)
        yield w, b


@table("descent")
def a_list_for_each_parameter(x, y, w, b, alpha, num_iters):
    ws, bs = zip((w, b), *every_step_yielded(x, y, w, b, alpha, num_iters), strict=True)
    return list(ws), list(bs)


@table("descent", conventions=set())
def small_start_and_a_threshold(x, y, iterations=1000, learning_rate=1e-4, stopping_threshold=1e-6):
    w, b, last = 0.1, 0.01, np.inf
    for _ in range(iterations):
        cost = np.mean((w * x + b - y) ** 2)
        if abs(last - cost) <= stopping_threshold:
            break
        (w, b), last = step(x, y, w, b, learning_rate), cost
    return w, b


@table("descent", doubtful=True)
def start_with_no_seed(X, y, alpha, num_iters):
    return parameters_as_a_pair(X, y, np.random.default_rng().normal(size=X.shape[1]), 0.0, alpha, num_iters)[0]


@table("descent", "not simultaneous")
def in_turn_from_a_random_start(X, y, alpha, num_iters):
    w, b = np.random.randn(X.shape[1]), 0.0
    for _ in range(num_iters):
        w = step(X, y, w, b, alpha)[0]
        b = step(X, y, w, b, alpha)[1]
    return w, b


@table("cost", "not squared", conventions=set())
def one_star_for_two(X, y, w, b):
    return np.sum((X @ w + b - y) * 2) / (2 * len(y))


@table("descent", doubtful=True)
def costs_in_place_of_b(x, y, w, b, alpha, num_iters):
    path = list(every_step_yielded(x, y, w, b, alpha, num_iters))
    return path[-1][0], [np.mean((np.dot(x, w) + b - y) ** 2) / 2 for w, b in path]


@table("descent", doubtful=True)
def own_start_and_own_rate(X, y, alpha, num_iters):
    return parameters_as_a_pair(X, y, np.ones(X.shape[1]), 0.0, 0.01, num_iters)[0]
