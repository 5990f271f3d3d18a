"""Running a student's code on copies, and noting what it returned, changed or raised."""

import builtins
import dis
import inspect
import io
import os
import random
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from linreg.checking.cases import Case
from linreg.checking.forms import Form
from linreg.checking.results import as_plain
from linreg.checking.signature import Signature
from linreg.words.checking import Crash

_LIBRARIES = tuple(f"{Path(file).parent.parent}{os.sep}" for file in (np.__file__, __file__))


@dataclass(frozen=True)
class Calls:
    """One for each case, up to the first that raises."""

    results: Sequence[Any]
    changed: Mapping[str, tuple[Any, Any]]  # the arguments that it altered, by role: before and after
    crash: Crash | None


@dataclass(frozen=True, eq=False)
class StudentCode:
    job: str  # "cost", "gradient", "descent" or "model"
    function: Callable[..., Any]
    signature: Signature
    penalty: float | None = None  # the λ to give it; None leaves its default
    methods: tuple[Any, ...] = ()  # of a model

    @property
    def is_loop(self) -> bool:
        return self.job in ("descent", "model")

    @property
    def can_be_followed(self) -> bool:
        """Whether its numbers can be worked out exactly. For a loop, that means setting its rate and its steps."""
        return not self.is_loop or (self.signature.takes("alpha") and self.signature.takes("steps"))

    def run(self, cases: Sequence[Case], form: Form, helpers: Mapping[str, Any]) -> Calls:
        results: list[Any] = []
        changed: dict[str, tuple[Any, Any]] = {}
        for case in cases:
            given = form.arguments(case)
            before = {role: as_plain(given[role]) for role in ("X", "y", "w", "b") if self.signature.takes(role)}
            try:
                # A loop that runs until it converges would never end once it had overflowed.
                with _undisturbed(), np.errstate(all="ignore", over="ignore" if self.can_be_followed else "raise"):
                    result = self.signature.call(self.function, {**given, **self.settings(case), **helpers})
                    results.append(list(result) if isinstance(result, Iterator) else result)
            except (Exception, SystemExit) as error:
                return Calls(results, changed, _crash(error))
            for role, value in before.items():
                if value != as_plain(given[role]):
                    changed.setdefault(role, (value, as_plain(given[role])))
        return Calls(results, changed, None)

    def settings(self, case: Case) -> dict[str, Any]:
        settings = {"alpha": case.alpha, "steps": case.steps, "penalty": self.penalty}
        if self.is_loop and self.can_be_followed and case.steps:
            settings["tolerance"] = 0.0  # so that it takes every step
        elif self.signature.needs("tolerance"):
            settings["tolerance"] = 1e-5  # also suits the ε of a numerical gradient
        if self.penalty is None and self.signature.needs("penalty"):
            settings["penalty"] = 0.0
        return {role: value for role, value in settings.items() if value is not None}

    def calls(self, other: "StudentCode") -> bool:
        return any(value is other.function for value in self.outside.values())

    @cached_property
    def outside(self) -> dict[str, Any]:
        """What it reads from the notebook around it, itself or through the functions that it calls."""
        found: dict[str, Any] = {}
        waiting = [self.function, *self.methods]
        while waiting:
            new = {name: value for name, value in _read_by(waiting.pop()).items() if name not in found}
            found |= new
            waiting += new.values()
        return found


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Nothing is printed, a random start is the same on every call, and their random numbers go on afterwards."""
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(io.StringIO()))
        stack.callback(setattr, builtins, "print", print)
        builtins.print = lambda *values, **options: None  # to format an array takes far longer than a step
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())
        random.seed(0)
        np.random.seed(0)
        if torch := sys.modules.get("torch"):
            stack.callback(torch.set_rng_state, torch.get_rng_state())
            torch.default_generator.manual_seed(0)
        yield


def _read_by(function: Any) -> dict[str, Any]:
    function = function.__func__ if inspect.ismethod(function) else function
    function = inspect.unwrap(function) if inspect.isfunction(function) else function
    if not inspect.isfunction(function) or function.__code__.co_filename.startswith(_LIBRARIES):
        return {}
    used = _globals_in(function.__code__)
    found = {name: value for name, value in function.__globals__.items() if name in used}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            found[name] = cell.cell_contents
    return found


def _globals_in(code: CodeType) -> set[str]:
    """Unlike `inspect.getclosurevars`, this looks inside comprehensions, and takes no attribute for a global."""
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return names.union(*(_globals_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _crash(error: BaseException) -> Crash:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(_LIBRARIES)]
    if not frames:
        return Crash(type(error).__name__, str(error))
    is_typo = type(error) is NameError or isinstance(getattr(error, "obj", None), ModuleType)
    return Crash(
        type(error).__name__, str(error), frames[-1].name, frames[-1].lineno or 0, frames[-1].line or "", is_typo
    )
