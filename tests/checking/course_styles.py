"""Correct and wrong code in the course's own forms, and in the older one with theta."""

import copy
import math

import numpy as np

import linreg
from tests.checking.table import Table

table = Table()

# Correct


@table("cost", conventions=set())
def cost(X, y, w, b):
    total = 0.0
    for i in range(X.shape[0]):
        total += (np.dot(X[i], w) + b - y[i]) ** 2
    return total / (2 * X.shape[0])


@table("gradient", conventions=set())
def gradient(X, y, w, b):
    m, n = X.shape
    dj_db, dj_dw = 0.0, np.zeros(n)
    for i in range(m):
        error = np.dot(X[i], w) + b - y[i]
        dj_db += error
        for j in range(n):
            dj_dw[j] += error * X[i, j]
    return dj_db / m, dj_dw / m


@table("descent", conventions=set())
def descent(X, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
    w, b, history = copy.deepcopy(w_in), b_in, []
    for i in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        history.append(cost_function(X, y, w, b))
        if i % math.ceil(num_iters / 10) == 0:
            print(f"Iteration {i:4d}: Cost {history[-1]:8.2f}")
    return w, b, history


@table("cost")
def cost_of_one(x, y, w, b):
    return sum((w * x[i] + b - y[i]) ** 2 for i in range(len(x))) / (2 * len(x))


@table("gradient")
def gradient_of_one(x, y, w, b):
    error = w * x + b - y
    return np.mean(error * x), np.mean(error)


@table("descent")
def descent_of_one(x, y, w_in, b_in, alpha, num_iters, cost_function, gradient_function):
    w, b, costs, points = w_in, b_in, [], []
    for _ in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        costs.append(cost_function(x, y, w, b))
        points.append([w, b])
    return w, b, costs, points


@table("cost", conventions={"mean squared error"})
def mean_squared_error(X, y, w, b):
    return np.mean((X @ w + b - y) ** 2)


@table("gradient", conventions={"mean squared error"})
def gradient_of_the_mean(X, y, w, b):
    error = X @ w + b - y
    return 2 * error.mean(), 2 * X.T @ error / len(y)


@table("cost", conventions={"penalty"})
def ridge_cost(X, y, w, b, lambda_=1):
    return cost(X, y, w, b) + lambda_ * np.sum(w**2) / (2 * len(y))


@table("gradient", conventions={"penalty"})
def ridge_gradient(X, y, w, b, lambda_=1):
    dj_db, dj_dw = gradient(X, y, w, b)
    return dj_db, dj_dw + lambda_ * w / len(y)


@table("cost", conventions={"column of ones"})
def theta_cost(X, y, theta):
    return np.sum((X @ theta - y) ** 2) / (2 * len(y))


@table("descent", conventions={"column of ones"})
def theta_descent(X, y, theta, alpha, num_iters):
    history = np.zeros(num_iters)
    for step in range(num_iters):
        theta = theta - alpha / len(y) * X.T @ (X @ theta - y)
        history[step] = theta_cost(X, y, theta)
    return theta, history


@table("descent")
def records_the_cost_first(X, y, w, b, learning_rate, epochs):
    losses = []
    for epoch in range(epochs):
        error = X @ w + b - y
        losses.append(error @ error / (2 * len(y)))
        w, b = w - learning_rate * error @ X / len(y), b - learning_rate * error.mean()
        if epoch % (epochs // 10) == 0:
            print(losses[-1])
    return w, b, losses


@table("gradient")
def by_finite_differences(X, y, w, b, h=1e-6):
    here = cost(X, y, w, b)
    return (cost(X, y, w, b + h) - here) / h, np.array([(cost(X, y, w + h * e, b) - here) / h for e in np.eye(len(w))])


# Wrong costs


@table("cost", "missing 1/m", doubtful=True)
def half_the_sum(X, y, w, b):
    return np.sum((X @ w + b - y) ** 2) / 2


@table("cost", "multiplied by m")
def unbracketed_divisor(X, y, w, b):
    return 1 / 2 * len(y) * np.sum((X @ w + b - y) ** 2)


@table("cost", "divided by m twice")
def mean_over_2m(X, y, w, b):
    return np.mean((X @ w + b - y) ** 2) / (2 * len(y))


@table("cost", "first row only")
def cost_returns_early(x, y, w, b):
    total = 0
    for i in range(len(x)):
        total += (w * x[i] + b - y[i]) ** 2
        return total / (2 * len(x))
    return None


@table("cost", "last row only")
def cost_assigns(X, y, w, b):
    for i in range(len(y)):
        total = (X[i] @ w + b - y[i]) ** 2
    return total / (2 * len(y))


@table("cost", "divided inside the loop")
def cost_divides_as_it_goes(x, y, w, b):
    total = 0
    for i in range(len(x)):
        total += (w * x[i] + b - y[i]) ** 2
        total /= 2 * len(x)
    return total


@table("cost", "broadcast", doubtful=True)
def cost_broadcasts(X, y, w, b):
    return np.sum((X @ w.reshape(-1, 1) + b - y) ** 2) / (2 * len(y))


@table("cost", "squared after the sum")
def squares_the_sum(X, y, w, b):
    return np.sum(X @ w + b - y) ** 2 / (2 * len(y))


@table("cost", "b left out")
def cost_without_b(X, y, w, b):
    return np.mean((X @ w - y) ** 2) / 2


@table("cost", "fixed m")
def m_from_the_notebook(X, y, w, b):
    return np.sum((X @ w + b - y) ** 2) / (2 * 97)


@table("cost", "returns nothing")
def forgets_to_return(X, y, w, b):
    np.mean((X @ w + b - y) ** 2) / 2


@table("cost", "wrong shape")
def never_sums(X, y, w, b):
    return (X @ w + b - y) ** 2 / (2 * len(y))


@table("cost", "unknown", doubtful=True)
def fourth_powers(X, y, w, b):
    return np.mean((X @ w + b - y) ** 4) / 2


# Wrong gradients


@table("gradient", "missing 1/m")
def summed_gradient(X, y, w, b):
    error = X @ w + b - y
    return error.sum(), X.T @ error


@table("gradient", "missing 1/m")
def only_dj_db_summed(x, y, w, b):
    error = w * x + b - y
    return np.mean(error * x), np.sum(error)


@table("gradient", "divided by m twice")
def mean_over_m(X, y, w, b):
    error = X @ w + b - y
    return error.mean() / len(y), (X.T * error).mean(axis=1) / len(y)


@table("gradient", "wrong sign")
def y_minus_prediction(X, y, w, b):
    error = y - (X @ w + b)
    return error.mean(), X.T @ error / len(y)


@table("gradient", "missing x")
def without_x(X, y, w, b):
    m, n = X.shape
    dj_db, dj_dw = 0.0, np.zeros(n)
    for i in range(m):
        dj_db += X[i] @ w + b - y[i]
        dj_dw += X[i] @ w + b - y[i]
    return dj_db / m, dj_dw / m


@table("gradient", "missing x")
def one_without_x(x, y, w, b):
    return np.mean(w * x + b - y), np.mean(w * x + b - y)


@table("gradient", "first row only")
def gradient_returns_early(X, y, w, b):
    for i in range(len(y)):
        error = X[i] @ w + b - y[i]
        return error / len(y), error * X[i] / len(y)
    return None


@table("gradient", "last row only")
def gradient_assigns(x, y, w, b):
    dj_db = 0
    for i in range(len(x)):
        dj_dw = (w * x[i] + b - y[i]) * x[i]
        dj_db += w * x[i] + b - y[i]
    return dj_dw / len(x), dj_db / len(x)


@table("gradient", "swapped", doubtful=True)
def w_first(X, y, w, b):
    return gradient(X, y, w, b)[::-1]


@table("gradient", "swapped", doubtful=True)
def b_first(x, y, w, b):
    return gradient_of_one(x, y, w, b)[::-1]


@table("gradient", "broadcast", doubtful=True)
def gradient_broadcasts(X, y, w, b):
    error = X @ w + b - y.reshape(-1, 1)
    return error.sum() / len(y), X.T @ error / len(y)


@table("gradient", "dj_db for each feature")
def dj_db_in_the_inner_loop(X, y, w, b):
    m, n = X.shape
    dj_db, dj_dw = 0.0, np.zeros(n)
    for i in range(m):
        for j in range(n):
            dj_dw[j] += (X[i] @ w + b - y[i]) * X[i, j]
            dj_db += X[i] @ w + b - y[i]
    return dj_db / m, dj_dw / m


@table("gradient", "integer gradient")
def sums_in_integers(X, y, w, b):
    m, n = X.shape
    dj_dw = np.array([0] * n)
    for i in range(m):
        for j in range(n):
            dj_dw[j] += (X[i] @ w + b - y[i]) * X[i, j]
    return np.mean(X @ w + b - y), dj_dw / m


@table("gradient", "error not bracketed")
def y_alone_times_x(x, y, w, b):
    f = w * x + b
    return np.mean(f - y * x), np.mean(f - y)


@table("gradient", doubtful=True)
def not_transposed(X, y, w, b):
    error = X @ w + b - y
    return error.mean(), X @ error / len(y)


@table("gradient", "unknown", doubtful=True)
def clipped(X, y, w, b):
    dj_db, dj_dw = gradient(X, y, w, b)
    return dj_db, np.clip(dj_dw, -20, 20)


# Wrong loops


@table("descent", "wrong sign")
def climbs(X, y, w, b, cost_function, gradient_function, alpha, num_iters):
    for _ in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w, b)
        w, b = w + alpha * dj_dw, b + alpha * dj_db
    return w, b


@table("descent", "never updated")
def leaves_b(X, y, w, b, cost_function, gradient_function, alpha, num_iters):
    for _ in range(num_iters):
        w = w - alpha * gradient_function(X, y, w, b)[1]
    return w, b


@table("descent", "one step only")
def loop_returns_early(X, y, w, b, cost_function, gradient_function, alpha, num_iters):
    for _ in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w, b)
        return w - alpha * dj_dw, b - alpha * dj_db, [0.0]
    return None


@table("descent", "changes its input")
def steps_in_place(X, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
    w, b = w_in, b_in
    for _ in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w, b)
        w -= alpha * dj_dw
        b -= alpha * dj_db
    return w, b


@table("descent", "integer weights")
def keeps_integers(X, y, w_in, b_in, alpha, num_iters):
    w, b = np.array(w_in, dtype=int), b_in
    for _ in range(num_iters):
        dj_db, dj_dw = gradient(X, y, w, b)
        for j in range(len(w)):
            w[j] = w[j] - alpha * dj_dw[j]
        b -= alpha * dj_db
    return w, b


@table("descent", "not simultaneous")
def a_weight_at_a_time(X, y, w_in, b_in, alpha, num_iters):
    w, b = w_in.copy(), b_in
    for _ in range(num_iters):
        for j in range(len(w)):
            w[j] -= alpha * np.mean((X @ w + b - y) * X[:, j])
        b -= alpha * np.mean(X @ w + b - y)
    return w, b


@table("descent", "not simultaneous")
def theta_in_turn(X, y, theta, alpha, num_iters):
    theta = theta.copy()
    for _ in range(num_iters):
        theta[0] -= alpha * np.mean(theta[0] + theta[1] * X[:, 1] - y)
        theta[1] -= alpha * np.mean((theta[0] + theta[1] * X[:, 1] - y) * X[:, 1])
    return theta


@table("descent", "stale gradient")
def gradient_of_the_start(X, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
    w, b = w_in, b_in
    for _ in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w_in, b_in)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
    return w, b


@table("descent", "one step short")
def counts_from_one(X, y, theta, alpha, num_iters):
    for _ in range(1, num_iters):
        theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
    return theta


@table("descent", "fixed rate")
def rate_from_the_notebook(X, y, theta, alpha, num_iters):
    return theta_descent(X, y, theta, 0.01, num_iters)


@table("descent", "unpacked swapped", doubtful=True)
def unpacks_w_first(X, y, w, b, cost_function, gradient_function, alpha, num_iters):
    for _ in range(num_iters):
        dj_dw, dj_db = gradient_function(X, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
    return w, b


@table("descent", conventions={"momentum", "column of ones"})
def with_momentum(X, y, theta, alpha, num_iters):
    velocity = 0
    for _ in range(num_iters):
        velocity = 0.9 * velocity + X.T @ (X @ theta - y) / len(y)
        theta = theta - alpha * velocity
    return theta


# Together


def divides_in_the_loop(X, y, w, b, alpha, num_iters):
    for _ in range(num_iters):
        dj_db, dj_dw = summed_gradient(X, y, w, b)
        w, b = w - alpha * dj_dw / len(y), b - alpha * dj_db / len(y)
    return w, b


table.add("many features", conventions=set(), cost=cost, gradient=gradient, descent=descent)
table.add("one variable", conventions=set(), cost=cost_of_one, gradient=gradient_of_one, descent=descent_of_one)
table.add("linreg's own", cost=linreg.compute_cost, gradient=linreg.compute_gradient, descent=linreg.gradient_descent)
table.add(
    "the mean",
    conventions={"mean squared error"},
    cost=mean_squared_error,
    gradient=gradient_of_the_mean,
    descent=descent,
)
table.add("the sum", conventions={"sum"}, cost=half_the_sum, gradient=summed_gradient, descent=descent)
table.add("ridge", conventions={"penalty"}, cost=ridge_cost, gradient=ridge_gradient, descent=descent)
table.add("w first throughout", conventions={"other order"}, gradient=w_first, descent=unpacks_w_first)
table.add("the loop divides", conventions={"made up for"}, gradient=summed_gradient, descent=divides_in_the_loop)
table.add("the loop adds", conventions={"made up for"}, cost=cost, gradient=y_minus_prediction, descent=climbs)
table.add("2/m in the gradient alone", "mismatch", cost=cost, gradient=gradient_of_the_mean)
table.add("1/m in both", "mismatch", cost=mean_squared_error, gradient=gradient)
table.add("a penalty in the cost alone", "mismatch", cost=ridge_cost, gradient=gradient)
table.add("a sum in the gradient alone", "missing 1/m", cost=cost, gradient=summed_gradient, descent=descent)
table.add("a correct loop with a swapped gradient", "swapped", cost=cost, gradient=w_first, descent=descent)
table.add("a correct loop with a gradient that raises", doubtful=True, gradient=not_transposed, descent=descent)
table.add(
    "one in each", "b left out", "missing x", "never updated", cost=cost_without_b, gradient=without_x, descent=leaves_b
)
