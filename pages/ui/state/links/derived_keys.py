"""The keys of derived columns: log.size, sqrt.size, pow3.age and mul.size.age."""

import re
from collections.abc import Mapping

from linreg import InputError
from linreg.features import Derived
from linreg.limits import MAX_DEGREE


def sources(key: str) -> set[str]:
    """The keys of the table's own columns that any column is, or is built from."""
    _, *built_from = key.split(".")
    return set(built_from or [key])


def related(key: str, other: str) -> bool:
    """Whether one column gives the other away, by being built from it or from the same column."""
    return not sources(key).isdisjoint(sources(other))


def parse(key: str, numbers: Mapping[str, str]) -> Derived:
    """The derived column that a key stands for. `numbers` has the names of the columns of numbers, by key."""
    function, *built_from = key.split(".")
    if all(source in numbers for source in built_from):
        names = tuple(numbers[source] for source in built_from)
        power = re.fullmatch(r"pow(-?[1-9]\d?)", function)
        if function == "mul" and len(names) == 2:
            return Derived("product", names)
        if function == "log" and len(names) == 1:
            return Derived("log", names)
        if function == "sqrt" and len(names) == 1:
            return Derived("sqrt", names)
        if power and abs(int(power[1])) <= MAX_DEGREE and len(names) == 1:
            return Derived("power", names, int(power[1]))
    raise InputError(f"'{key}' is not a power, root, logarithm or product of this data set's number columns.")
