"""The cost and the gradient, stage by stage, with what students write at each stage in place of the correct thing."""

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import Case
from linreg.checking.variants import Departure, Variant, for_each_part

_ERRORS = [
    Departure("b left out", "error", lambda X, y, w, b: X @ w - y),
    Departure("b subtracted", "error", lambda X, y, w, b: X @ w - b - y),
    Departure("b inside the product", "error", lambda X, y, w, b: (X + b) @ w - y),
    Departure("b for each feature", "error", lambda X, y, w, b: X @ w + len(w) * b - y),
    Departure("y added", "error", lambda X, y, w, b: X @ w + b + y),
    Departure("y left out", "error", lambda X, y, w, b: X @ w + b),
    Departure("last feature only", "error", lambda X, y, w, b: X[:, -1] * w[-1] + b - y),
    Departure("prediction not reset", "error", lambda X, y, w, b: np.cumsum(X @ w) + b - y),
    Departure("sigmoid", "error", lambda X, y, w, b: (1 + np.tanh((X @ w + b) / 2)) / 2 - y),
]

_ROWS = [
    Departure("first row only", "rows", lambda m: np.where(np.arange(m) == 0, 1.0, 0.0)),
    Departure("last row only", "rows", lambda m: np.where(np.arange(m) == m - 1, 1.0, 0.0)),
    Departure("first row skipped", "rows", lambda m: np.where(np.arange(m) == 0, 0.0, 1.0)),
    Departure("last row skipped", "rows", lambda m: np.where(np.arange(m) == m - 1, 0.0, 1.0)),
]
_DIVIDED_IN_LOOP = Departure("divided inside the loop", "rows", lambda m: float(m) ** (np.arange(m) + 1 - m))

DOUBLED = Departure("doubled", "scale", lambda m, n, amount: 2)
SUMS = [
    Departure("missing 1/m", "scale", lambda m, n, amount: m),
    Departure("doubled sum", "scale", lambda m, n, amount: 2 * m),
]
HALVED = Departure("halved", "scale", lambda m, n, amount: 1 / 2)
UNDOING_A_SUM = [
    Departure("divided by m twice", "scale", lambda m, n, amount: 1 / m),
    Departure("divided by m twice", "scale", lambda m, n, amount: 2 / m),
    Departure("divided by m twice", "scale", lambda m, n, amount: 1 / (2 * m)),
]
_SCALES = [
    DOUBLED,
    *SUMS,
    *UNDOING_A_SUM,
    HALVED,
    Departure("multiplied by m", "scale", lambda m, n, amount: m * m),
    Departure("divided by n", "scale", lambda m, n, amount: m / n),
    Departure("divided by m - 1", "scale", lambda m, n, amount: m / max(m - 1, 1)),
]
FIXED_M = Departure("fixed m", "scale", lambda m, n, amount: m * amount)  # the amount is 1 / their m
WRONG_SIGN = Departure("wrong sign", "sign", lambda: -1)

PENALTIES = [
    Departure("penalty", "penalty", lambda m, n, amount: np.append(0, np.full(n, amount / m))),
    Departure("penalty without 1/m", "penalty", lambda m, n, amount: np.append(0, np.full(n, amount))),
    Departure("b penalised", "penalty", lambda m, n, amount: np.full(n + 1, amount / m)),
    Departure("b penalised", "penalty", lambda m, n, amount: np.full(n + 1, amount)),
]

COST_DEPARTURES = [
    *_SCALES,
    *_ROWS,
    Departure("divided inside the loop", "rows", lambda m: (2.0 * m) ** (np.arange(m) + 1 - m)),
    *_ERRORS,
    WRONG_SIGN,
    Departure("not squared", "total", lambda error, y, counts: counts @ error),
    Departure("not squared", "total", lambda error, y, counts: counts @ error * 2),
    Departure("absolute error", "total", lambda error, y, counts: counts @ abs(error)),
    Departure("squared after the sum", "total", lambda error, y, counts: (counts @ error) ** 2),
    Departure("squared apart", "total", lambda error, y, counts: counts @ ((error + y) ** 2 - y**2)),
    Departure("only y squared", "total", lambda error, y, counts: counts @ (error + y - y**2)),
    Departure("broadcast", "total", lambda error, y, counts: len(y) * counts @ _against_every_target(error, y)),
    Departure("broadcast", "total", lambda error, y, counts: counts @ _against_every_target(error, y)),
    Departure("square root", "finish", lambda cost: np.sqrt(2 * cost)),
    Departure("square root", "finish", np.sqrt),
]

STUCK = [Departure("never updated", "sign", lambda: 0, part) for part in ("b", "w")]

GRADIENT_DEPARTURES = [
    *for_each_part([*_SCALES, WRONG_SIGN, *_ROWS, _DIVIDED_IN_LOOP]),
    *STUCK,
    *_ERRORS,
    Departure("error squared", "error", lambda X, y, w, b: (X @ w + b - y) ** 2),
    Departure("broadcast", "error", lambda X, y, w, b: len(y) * (X @ w + b) - y.sum()),
    Departure("broadcast", "error", lambda X, y, w, b: (X @ w + b).sum() - len(y) * y),
    Departure("missing x", "terms for w", lambda error, X, y, w: error * np.ones(X.shape), "w"),
    Departure("w for x", "terms for w", lambda error, X, y, w: error * w, "w"),
    Departure("error not bracketed", "terms for w", lambda error, X, y, w: error + y - y * X, "w"),
    Departure("summed before multiplying", "terms for w", lambda error, X, y, w: error.sum() * X, "w"),
    Departure("first weight only", "terms for w", lambda error, X, y, w: error * X * np.eye(len(w))[0], "w"),
    Departure("last weight only", "terms for w", lambda error, X, y, w: error * X * np.eye(len(w))[-1], "w"),
    Departure("x in dj_db", "terms for b", lambda error, X, y, w: error * X[:, :1], "b"),
    Departure("dj_db for each feature", "terms for b", lambda error, X, y, w: error * len(w), "b"),
    Departure("integer gradient", "sum", lambda terms: _integer_sum(terms), "w"),
    Departure("integer gradient", "sum", lambda terms: np.trunc(terms.sum(axis=0)), "w"),
    Departure("integer gradient", "sum", lambda terms: np.trunc(terms.mean(axis=0)) * len(terms), "w"),
    Departure("integer gradient", "sum", lambda terms: np.trunc(_integer_sum(terms) / len(terms)) * len(terms), "w"),
    Departure("floor division", "sum", lambda terms: terms.sum(axis=0) // len(terms) * len(terms)),
]


def cost_of(variant: Variant, case: Case, theta: Floats) -> float:
    error = variant.rule("error")(case.X, case.y, theta[1:], theta[0])
    counts = variant.rule("rows")(case.m)
    total = variant.rule("total")(error, case.y, counts)
    cost = factor_of(variant, case.m, case.n) * total / (2 * case.m)
    return variant.rule("finish")(cost + penalties_of(variant, case.m, case.n) @ theta**2 / 2)


def gradient_of(variant: Variant, case: Case, theta: Floats) -> Floats:
    """dj_db, then dj_dw."""
    X, y, w = case.X, case.y[:, None], theta[1:]
    error = variant.rule("error")(X, case.y, w, theta[0])[:, None]
    derivatives = []
    for part in "b", "w":
        terms = variant.rule(f"terms for {part}", part)(error, X, y, w)
        counts = variant.rule("rows", part)(case.m)[:, None]
        total = variant.rule("sum", part)(counts * terms)
        derivatives.append(factor_of(variant, case.m, case.n, part) * total / case.m)
    return np.concatenate(derivatives) + penalties_of(variant, case.m, case.n) * theta


def factor_of(variant: Variant, m: int, n: int, part: str = "") -> float:
    return variant.rule("scale", part)(m, n, variant.amount) * variant.rule("sign", part)()


def penalties_of(variant: Variant, m: int, n: int) -> Floats:
    return variant.rule("penalty")(m, n, variant.amount)


def _against_every_target(error: Floats, y: Floats) -> Floats:
    """For each prediction, its mean squared distance from all the targets."""
    return (error + y - y.mean()) ** 2 + y.var()


def _integer_sum(terms: Floats) -> Floats:
    total = np.zeros(terms.shape[1])
    for row in terms:
        total = np.trunc(total + row)
    return total
