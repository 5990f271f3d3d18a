"""Implementations as students write them, each with what a check must say of it."""

from dataclasses import dataclass, field
from functools import cached_property

from linreg import check


@dataclass
class Entry:
    name: str
    functions: dict
    mistakes: set
    conventions: set | None = None  # None leaves them unchecked

    @cached_property
    def report(self):
        return check(**self.functions)


@dataclass
class Table:
    entries: list = field(default_factory=list)

    def add(self, name, *mistakes, conventions=None, **functions):
        self.entries.append(Entry(name, functions, set(mistakes), conventions))

    def __call__(self, job, *mistakes, conventions=None):
        """Enters the function below. With no mistakes, it is right."""

        def enter(function):
            self.add(function.__name__, *mistakes, conventions=conventions, **{job: function})
            return function

        return enter
