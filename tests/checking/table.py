"""Implementations as students write them, each with what a check must say of it."""

from dataclasses import dataclass, field
from functools import cached_property

from linreg import check


@dataclass
class Entry:
    name: str
    functions: dict
    mistakes: set
    ok: bool | None
    conventions: set | None = None  # None leaves them unchecked

    @cached_property
    def report(self):
        return check(**self.functions)


@dataclass
class Table:
    entries: list = field(default_factory=list)

    def add(self, name, *mistakes, conventions=None, doubtful=False, **functions):
        ok = None if doubtful else not mistakes
        self.entries.append(Entry(name, functions, set(mistakes), ok, conventions))

    def __call__(self, job, *mistakes, **expected):
        """Enters the function below. With no mistakes, it is correct."""

        def enter(function):
            self.add(function.__name__, *mistakes, **expected, **{job: function})
            return function

        return enter
