"""Running a student's function on copies, and noting what it returned, changed or raised."""

import dis
import inspect
import random
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

from linreg.checking.cases import Case
from linreg.checking.forms import Form
from linreg.checking.signature import Signature
from linreg.words.checking import Crash

_LIBRARIES = tuple(str(Path(file).parent) for file in (np.__file__, pd.__file__, __file__))
_FINITE_DIFFERENCE = 1e-5  # for the ε of a numerical gradient


@dataclass(frozen=True)
class Calls:
    """One for each case, up to the first that raises."""

    results: Sequence[Any]
    changed: Mapping[str, tuple[Any, Any]]  # by name, the arguments that it altered: before and after
    crash: Crash | None


@dataclass(frozen=True)
class Student:
    """One of the student's functions."""

    job: str  # "cost", "gradient" or "descent"
    function: Callable[..., Any]
    signature: Signature
    penalty: float | None  # the λ to give it; None leaves its default

    def run(self, cases: Sequence[Case], form: Form, helpers: Mapping[str, Any] | None = None) -> Calls:
        results: list[Any] = []
        changed: dict[str, tuple[Any, Any]] = {}
        for case in cases:
            given = form.arguments(case)
            values = {**given, **self._settings(case), **(helpers or {})}
            try:
                with np.errstate(all="ignore"), _same_random_numbers():  # an overflow shows in the result
                    result = self.signature.call(self.function, values)
                    results.append(list(result) if inspect.isgenerator(result) else result)
            except (Exception, SystemExit) as error:
                return Calls(results, changed, _crash(error))
            for role, before in form.arguments(case).items():
                if not np.array_equal(before, given[role]):
                    changed.setdefault(self.signature.name_of(role), (before, given[role]))
        return Calls(results, changed, None)

    @property
    def outside_arrays(self) -> tuple[str, ...]:
        """The arrays that it reads from the notebook around it."""
        arrays = np.ndarray | pd.DataFrame | pd.Series
        return tuple(name for name, value in self._outside.items() if isinstance(value, arrays))

    def calls_by_name(self, other: "Student") -> bool:
        return any(value is other.function for value in self._outside.values())

    @property
    def _outside(self) -> dict[str, Any]:
        function = inspect.unwrap(self.function)
        if not inspect.isfunction(function):
            return {}
        used = _globals_in(function.__code__)
        found = {name: value for name, value in function.__globals__.items() if name in used}
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # it has no value yet
                found[name] = cell.cell_contents
        return found

    def _settings(self, case: Case) -> dict[str, Any]:
        settings = {"alpha": case.alpha, "steps": case.steps, "rows": case.m}
        if self.job == "descent":
            settings["tolerance"] = 0.0  # so that it takes every step
        elif self.signature.needs("tolerance"):
            settings["tolerance"] = _FINITE_DIFFERENCE
        if self.penalty is not None:
            settings["penalty"] = self.penalty
        elif self.signature.needs("penalty"):
            settings["penalty"] = 0.0
        return settings


@contextmanager
def _same_random_numbers() -> Iterator[None]:
    """So that a random start is the same on every call, and the student's own numbers go on where they left off."""
    of_python, of_numpy = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(of_python)
        np.random.set_state(of_numpy)


def _globals_in(code: CodeType) -> set[str]:
    """Unlike `inspect.getclosurevars`, this looks inside comprehensions, and takes no attribute for a global."""
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return names.union(*(_globals_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _crash(error: BaseException) -> Crash:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(_LIBRARIES)]
    if not frames:
        return Crash(type(error).__name__, str(error))
    return Crash(type(error).__name__, str(error), frames[-1].name, frames[-1].lineno, frames[-1].line or "")
