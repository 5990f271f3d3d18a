"""100 values of λ with cross-validation, from raw arrays, beside scikit-learn's estimators for the same job.

Run with: python -m benchmarks.penalties [rows]. With no number, every table.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from sklearn.linear_model import LassoCV, RidgeCV
from sklearn.preprocessing import StandardScaler

import linreg
from benchmarks.module import beside, table
from benchmarks.timing import print_table
from linreg.arrays import Floats
from linreg.fit.penalties.path import PenaltyPath, penalty_path

SIZES = (3000, 10), (100_000, 20), (1_000_000, 20), (20_000, 200)


def our_path(X: Floats, y: Floats, kind: str) -> PenaltyPath:
    return penalty_path(linreg.Problem(X, y).scaled("zscore"), kind)


def ridge_cv(X: Floats, y: Floats, lambdas: Floats) -> RidgeCV:
    """Its default, leave-one-out from one decomposition, which is far quicker than its five folds."""
    return RidgeCV(alphas=lambdas).fit(StandardScaler().fit_transform(X), y)


def lasso_cv(X: Floats, y: Floats, lambdas: Floats) -> LassoCV:
    return LassoCV(alphas=lambdas / len(y), cv=5).fit(StandardScaler().fit_transform(X), y)


def rows(sizes: Sequence[tuple[int, int]]) -> Iterator[list[str]]:
    for size in sizes:
        X, y = table(*size)
        cells = ["{:,} × {}".format(*size)]
        for kind, peer in ("ridge", ridge_cv), ("lasso", lasso_cv):
            path = our_path(X, y, kind)
            theirs = peer(X, y, path.lambdas)
            their_lambda = theirs.alpha_ * len(y) if kind == "lasso" else theirs.alpha_
            np.testing.assert_allclose(path.at(their_lambda).weights[0], theirs.coef_, atol=1e-3)
            cells += beside(partial(our_path, X, y, kind), partial(peer, X, y, path.lambdas))
        yield cells


def main(sizes: Sequence[tuple[int, int]] = SIZES) -> None:
    header = ["Table", "linreg ridge", "RidgeCV", "linreg lasso", "LassoCV"]
    print_table("100 values of λ, cross-validated", header, rows(sizes))


if __name__ == "__main__":
    main([size for size in SIZES if str(size[0]) in sys.argv[1:]] or SIZES)
