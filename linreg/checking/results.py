"""Finding the cost, or b and w, in whatever a function returns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import Case
from linreg.checking.forms import Form
from linreg.checking.signature import role_of

_MOST_PARTS = 6
_DERIVATIVE = r"^(d[jl]?_?d|grad(ient)?_?|d_?)|_grad(ient)?$"


@dataclass(frozen=True)
class Interpretation:
    """One way to understand the results, which holds for every case."""

    values: Sequence[Floats]  # for each case: the cost, or b and then w
    order: str = ""  # "wb" or "bw", where the two came apart and unnamed
    spread: bool = False  # w came with a column for each row of the table, and these were added up


def detached(value: Any) -> Any:
    """NumPy cannot read a PyTorch tensor that requires its gradient, whether alone or in a list."""
    if isinstance(value, list | tuple) and value and hasattr(value[-1], "detach"):
        return [detached(each) for each in value]
    return np.asarray(value.detach()) if hasattr(value, "detach") else value


def as_plain(value: Any) -> Any:
    """Lists of floats, or the name of what it is instead."""
    numbers = numbers_in(value)
    if numbers is None:
        return "None" if value is None else f"a {type(value).__name__}"
    return numbers.tolist()


def numbers_in(value: Any) -> Floats | None:
    try:
        array = np.asarray(detached(value))
    except (ValueError, TypeError, RuntimeError):
        return None
    return array.astype(float) if array.dtype.kind in "iuf" else None


def parts_of(result: Any) -> dict[Any, Any]:
    """The things returned together, by name or by place."""
    if isinstance(result, Mapping):
        return dict(result)
    if isinstance(result, tuple | list) and len(result) <= _MOST_PARTS:
        return dict(enumerate(result))
    return {}


def interpretations(job: str, results: Sequence[Any], cases: Sequence[Case], form: Form) -> list[Interpretation]:
    """Every way to find what this job should return."""
    if job == "cost":
        ones = [1] * len(results)
        return [Interpretation(values) for place in _places(results) if (values := _at(place, results, ones))]
    if job == "model":
        predictions = _at(None, results, [len(case.new_rows) for case in cases])
        thetas = [np.append(each[0], each[1:-1] - each[0]) for each in predictions]
        return [Interpretation(thetas)] if thetas else []
    found = _parameters(results, cases, form)
    if job == "descent":
        ends = [_end_of(result, case.steps or 0) for result, case in zip(results, cases, strict=True)]
        found += _parameters(ends, cases, form)
    return found


def lists_in(results: Sequence[Any], cases: Sequence[Case]) -> list[list[Floats]]:
    """Whatever a loop returns with one number for each step, and perhaps one for the start."""
    sizes = [[(case.steps or 0) + more for case in cases] for more in (0, 1)]
    return [lists for place in parts_of(results[0]) for each in sizes if (lists := _at(place, results, each))]


def _parameters(results: Sequence[Any], cases: Sequence[Case], form: Form) -> list[Interpretation]:
    found = [] if form.has_theta else _apart(results, cases)
    if found and isinstance(results[0], tuple):
        return found
    for place in _places(results):
        if values := _at(place, results, [case.n + 1 for case in cases]):
            if form.intercept != "last":
                found.append(Interpretation(values))
            if form.intercept in ("a", "b", "last"):
                found.append(Interpretation([np.roll(theta, 1) for theta in values]))
    return found


def _end_of(result: Any, steps: int) -> Any:
    """A loop may return the parameters of every step, or (w, b) as a pair beside its history. Otherwise None."""

    def is_path(value: Any) -> bool:
        is_list = isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim > 0)
        return is_list and len(value) in (steps, steps + 1)

    if is_path(result):
        return result[-1]
    parts = list(parts_of(result).values())
    if parts and isinstance(parts[0], tuple):
        return parts[0]
    if parts and is_path(parts[0]):
        return tuple(part[-1] for part in parts if is_path(part))
    return None


def _apart(results: Sequence[Any], cases: Sequence[Case]) -> list[Interpretation]:
    found = []
    for w_place, b_place in permutations(parts_of(results[0]), 2):
        if _is_named(w_place, "b") or _is_named(b_place, "w"):
            continue
        bs = _at(b_place, results, [1] * len(cases))
        ws = _at(w_place, results, [case.n for case in cases])
        spread = [] if ws else _at(w_place, results, [case.n * case.m for case in cases])
        if spread:
            ws = [w.reshape(case.n, case.m).sum(axis=1) for w, case in zip(spread, cases, strict=True)]
        if bs and ws:
            thetas = [np.append(b, w) for b, w in zip(bs, ws, strict=True)]
            order = "" if isinstance(results[0], Mapping) else "wb" if w_place < b_place else "bw"
            found.append(Interpretation(thetas, order, bool(spread)))
    return found


def _is_named(place: Any, role: str) -> bool:
    return isinstance(place, str) and role_of(re.sub(_DERIVATIVE, "", place.lower())) == role


def _places(results: Sequence[Any]) -> list[Any]:
    """None stands for the whole result."""
    return [None, *parts_of(results[0])]


def _at(place: Any, results: Sequence[Any], sizes: Sequence[int]) -> list[Floats]:
    """The numbers at this place in each result, or none unless all have the right size."""
    found = []
    for result, size in zip(results, sizes, strict=True):
        values = numbers_in(result if place is None else parts_of(result).get(place))
        if values is None or values.size != size:
            return []
        found.append(values.ravel())
    return found
