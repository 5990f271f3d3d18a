"""A student's own X and y: a few rows to run their code on, and the rate limit for all of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.arrays import Floats, require_finite
from linreg.checking.cases import Case, case_from
from linreg.checking.forms import Form, container_of
from linreg.checking.formulas import factor_of, penalties_of
from linreg.checking.slips import Version
from linreg.errors import InputError
from linreg.features.labels import as_examples, as_pandas
from linreg.limits import check_size

_LARGEST = 1e100


@dataclass(frozen=True, eq=False)
class OwnData:
    X: Floats
    y: Floats
    form: Form  # as they hold it
    integers: bool

    @classmethod
    def of(cls, X: Any, y: Any, has_b: bool) -> "OwnData":
        """Where the code has no b, a column of ones is set aside, since each form puts in its own."""
        X, y = as_pandas(X), as_pandas(y)
        rows, targets = as_examples(X, y)
        check_size(*rows.shape)
        for label, values in ("X", rows), ("y", targets):
            if not max(-values.min(), values.max()) <= _LARGEST:
                require_finite(values, label)
                raise InputError(f"{label} has values so large that a cost overflows. Divide them by a power of ten.")
        if not has_b and rows.shape[1] > 1:
            if (rows[:, 0] == 1).all():
                rows = rows[:, 1:]
            elif (rows[:, -1] == 1).all():
                rows = rows[:, :-1]
        form = Form(np.ndim(X[:1]) == 1, container_of(X), y_column=np.ndim(y[:1]) == 2)
        return cls(rows, targets, form, integers=np.asarray(X[:1]).dtype.kind in "iu")

    @property
    def case(self) -> Case:
        return case_from(self.X, self.y, self.integers)

    def limit(self, gradient: Version) -> float:
        """2 over the steepest curvature. Unlike `Problem`, their loop also steps the weight of a constant column."""
        m, n = self.X.shape
        hessian = np.ones((n + 1, n + 1))
        hessian[0, 1:] = hessian[1:, 0] = np.ones(m) @ self.X / m
        hessian[1:, 1:] = self.X.T @ self.X / m
        hessian = factor_of(gradient, m, n) * hessian + np.diag(penalties_of(gradient, m, n))
        return 2 / float(np.linalg.eigvalsh(hessian)[-1])
