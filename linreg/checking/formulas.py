"""The cost and the gradient, stage by stage, with what students write at each stage in place of the right thing."""

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import Case
from linreg.checking.slips import Slip, Version, for_each_part

# The error in each row
_ERRORS = [
    Slip("b left out", "error", lambda X, y, w, b: X @ w - y),
    Slip("b subtracted", "error", lambda X, y, w, b: X @ w - b - y),
    Slip("b inside the product", "error", lambda X, y, w, b: (X + b) @ w - y),
    Slip("b for each feature", "error", lambda X, y, w, b: X @ w + len(w) * b - y),
    Slip("y added", "error", lambda X, y, w, b: X @ w + b + y),
    Slip("y left out", "error", lambda X, y, w, b: X @ w + b),
    Slip("last feature only", "error", lambda X, y, w, b: X[:, -1] * w[-1] + b - y),
    Slip("prediction not reset", "error", lambda X, y, w, b: np.cumsum(X @ w) + b - y),
    Slip("sigmoid", "error", lambda X, y, w, b: (1 + np.tanh((X @ w + b) / 2)) / 2 - y),
]

# How much each of the m rows counts
_ROWS = [
    Slip("first row only", "rows", lambda m: np.where(np.arange(m) == 0, 1.0, 0.0)),
    Slip("last row only", "rows", lambda m: np.where(np.arange(m) == m - 1, 1.0, 0.0)),
    Slip("first row skipped", "rows", lambda m: np.where(np.arange(m) == 0, 0.0, 1.0)),
    Slip("last row skipped", "rows", lambda m: np.where(np.arange(m) == m - 1, 0.0, 1.0)),
]
_COST_DIVIDED_IN_LOOP = Slip("divided inside the loop", "rows", lambda m: (2.0 * m) ** (np.arange(m) + 1 - m))
_DIVIDED_IN_LOOP = Slip("divided inside the loop", "rows", lambda m: float(m) ** (np.arange(m) + 1 - m))

# What the result is multiplied by, next to the course's
DOUBLED = Slip("doubled", "scale", lambda m, n, amount: 2)
SUMS = [Slip("missing 1/m", "scale", lambda m, n, amount: m), Slip("doubled sum", "scale", lambda m, n, amount: 2 * m)]
DIVIDED_TWICE = Slip("divided by m twice", "scale", lambda m, n, amount: 1 / m)
_SCALES = [
    DOUBLED,
    *SUMS,
    DIVIDED_TWICE,
    Slip("halved", "scale", lambda m, n, amount: 1 / 2),
    Slip("multiplied by m", "scale", lambda m, n, amount: m * m),
    Slip("divided by n", "scale", lambda m, n, amount: m / n),
    Slip("divided by m - 1", "scale", lambda m, n, amount: m / max(m - 1, 1)),
]
FIXED_M = Slip("fixed m", "scale", lambda m, n, amount: m * amount)  # the amount is 1 / their m
WRONG_SIGN = Slip("wrong sign", "sign", lambda: -1)

# The λ of each parameter, b first, in a penalty of Σ λ θ² / 2
PENALTIES = [
    Slip("penalty", "penalty", lambda m, n, amount: np.append(0, np.full(n, amount / m))),
    Slip("penalty without 1/m", "penalty", lambda m, n, amount: np.append(0, np.full(n, amount))),
    Slip("b penalised", "penalty", lambda m, n, amount: np.full(n + 1, amount / m)),
    Slip("b penalised", "penalty", lambda m, n, amount: np.full(n + 1, amount)),
]

# By name. These may be meant: the first set passes on its own, and a sum where the cost and the gradient share it.
COMMON_CONVENTIONS = {"doubled", "penalty", "penalty without 1/m"}
SUM_NAMES = {slip.name for slip in SUMS}

COST_SLIPS = [
    *_SCALES,
    *_ROWS,
    _COST_DIVIDED_IN_LOOP,
    *_ERRORS,
    WRONG_SIGN,
    Slip("not squared", "total", lambda error, y, counts: counts @ error),
    Slip("not squared", "total", lambda error, y, counts: counts @ error * 2),
    Slip("absolute error", "total", lambda error, y, counts: counts @ abs(error)),
    Slip("squared after the sum", "total", lambda error, y, counts: (counts @ error) ** 2),
    Slip("squared apart", "total", lambda error, y, counts: counts @ ((error + y) ** 2 - y**2)),
    Slip("only y squared", "total", lambda error, y, counts: counts @ (error + y - y**2)),
    Slip("broadcast", "total", lambda error, y, counts: counts @ (_every_pair(error, y) ** 2).sum(axis=1)),
    Slip("broadcast", "total", lambda error, y, counts: counts @ (_every_pair(error, y) ** 2).mean(axis=1)),
    Slip("square root", "finish", lambda cost: np.sqrt(2 * cost)),
    Slip("square root", "finish", np.sqrt),
]

_BROADCASTS = [
    Slip("broadcast", "error", lambda X, y, w, b: np.subtract.outer(X @ w + b, y).sum(axis=1)),
    Slip("broadcast", "error", lambda X, y, w, b: np.subtract.outer(X @ w + b, y).sum(axis=0)),
]
# Each row's term in a derivative. For b, x is a column of ones.
_TERMS = [
    Slip("missing x", "terms", lambda error, X, y, w: error * np.ones(X.shape), "w"),
    Slip("w for x", "terms", lambda error, X, y, w: error * w, "w"),
    Slip("error not bracketed", "terms", lambda error, X, y, w: error + y - y * X, "w"),
    Slip("summed before multiplying", "terms", lambda error, X, y, w: error.sum() * X, "w"),
    Slip("first weight only", "terms", lambda error, X, y, w: error * X * np.eye(len(w))[0], "w"),
    Slip("last weight only", "terms", lambda error, X, y, w: error * X * np.eye(len(w))[-1], "w"),
    Slip("x in dj_db", "terms", lambda error, X, y, w: error * X[:, :1], "b"),
    Slip("dj_db for each feature", "terms", lambda error, X, y, w: error * len(w), "b"),
]
STUCK = [Slip("never updated", "sign", lambda: 0, part) for part in ("b", "w")]
_WHOLE_NUMBERS = [
    Slip("integer gradient", "sum", lambda terms: _sum_as_integers(terms), "w"),
    Slip("integer gradient", "sum", lambda terms: np.trunc(terms.sum(axis=0)), "w"),
    Slip("integer gradient", "sum", lambda terms: np.trunc(terms.mean(axis=0)) * len(terms), "w"),
    Slip("integer gradient", "sum", lambda terms: np.trunc(_sum_as_integers(terms) / len(terms)) * len(terms), "w"),
    Slip("floor division", "sum", lambda terms: terms.sum(axis=0) // len(terms) * len(terms)),
]
_SQUARED_ERROR = Slip("error squared", "error", lambda X, y, w, b: (X @ w + b - y) ** 2)

GRADIENT_SLIPS = [
    *for_each_part([*_SCALES, WRONG_SIGN, *_ROWS, _DIVIDED_IN_LOOP]),
    *STUCK,
    *_ERRORS,
    _SQUARED_ERROR,
    *_BROADCASTS,
    *_TERMS,
    *_WHOLE_NUMBERS,
]


def cost_of(version: Version, case: Case, theta: Floats) -> float:
    error = version.rule("error", _error)(case.X, case.y, theta[1:], theta[0])
    counts = version.rule("rows", np.ones)(case.m)
    total = version.rule("total", _sum_of_squares)(error, case.y, counts)
    cost = factor_of(version, case.m, case.n) * total / (2 * case.m)
    return version.rule("finish", float)(cost + penalties_of(version, case.m, case.n) @ theta**2 / 2)


def gradient_of(version: Version, case: Case, theta: Floats) -> Floats:
    """dj_db, then dj_dw."""
    X, y, w = case.X, case.y[:, None], theta[1:]
    error = version.rule("error", _error)(X, case.y, w, theta[0])[:, None]
    derivatives = []
    for part, right_terms in ("b", _terms_for_b), ("w", _terms_for_w):
        terms = version.rule("terms", right_terms, part)(error, X, y, w)
        counts = version.rule("rows", np.ones, part)(case.m)[:, None]
        total = version.rule("sum", _sum, part)(counts * terms)
        derivatives.append(factor_of(version, case.m, case.n, part) * total / case.m)
    return np.concatenate(derivatives) + penalties_of(version, case.m, case.n) * theta


def factor_of(version: Version, m: int, n: int, part: str = "") -> float:
    scale = version.rule("scale", lambda m, n, amount: 1, part)(m, n, version.amount)
    return scale * version.rule("sign", lambda: 1, part)()


def penalties_of(version: Version, m: int, n: int) -> Floats:
    return version.rule("penalty", lambda m, n, amount: np.zeros(n + 1))(m, n, version.amount)


def _error(X: Floats, y: Floats, w: Floats, b: float) -> Floats:
    return X @ w + b - y


def _sum_of_squares(error: Floats, y: Floats, counts: Floats) -> float:
    return float(counts @ error**2)


def _terms_for_b(error: Floats, X: Floats, y: Floats, w: Floats) -> Floats:
    return error


def _terms_for_w(error: Floats, X: Floats, y: Floats, w: Floats) -> Floats:
    return error * X


def _sum(terms: Floats) -> Floats:
    return terms.sum(axis=0)


def _every_pair(error: Floats, y: Floats) -> Floats:
    """Each prediction minus each target."""
    return np.subtract.outer(error + y, y)


def _sum_as_integers(terms: Floats) -> Floats:
    total = np.zeros(terms.shape[1])
    for row in terms:
        total = np.trunc(total + row)
    return total
