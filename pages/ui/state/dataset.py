"""A table with short keys for its columns, and the fits that have been made on it."""

import hashlib
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property

import numpy as np
import pandas as pd

from linreg import InputError, ReadOptions, Table
from linreg.features import Choice, Derived, closest_column, first_choice, with_derived
from linreg.reading import kind_of, with_columns
from linreg.samples import SAMPLES, sample_table
from pages.ui.server.cache import Cache
from pages.ui.state.links import derived_keys
from pages.ui.state.settings import Shared

_NO_OVERRIDES = ReadOptions()


class Columns:
    """A table's own columns and the derived ones, by key."""

    def __init__(self, table: Table, names: dict[str, str], derived: dict[str, Derived]) -> None:
        self.table, self.derived = table, tuple(derived.values())
        # A column with an open question keeps its place in the menus. A page that would use it asks first.
        guessed = with_derived(table.frame_with_guesses, self.derived)
        self.frame = with_columns(guessed, {name: table.frame[name] for name in table.guesses})
        self.names = names | {key: column.name for key, column in derived.items()}
        self.keys = {name: key for key, name in self.names.items()}
        self.kinds = {key: kind_of(guessed[name]) for key, name in self.names.items()}

    def of_kind(self, *kinds: str) -> list[str]:
        return [key for key, kind in self.kinds.items() if kind in kinds]


class Dataset:
    """A sample's keys are its names without units. An upload's are positions, so that a link holds nothing of it.

    Give its caches the table or its columns, never the data set itself: a cycle would keep the table in memory.
    """

    def __init__(self, title: str, table: Table, is_sample: bool = False, options: ReadOptions = _NO_OVERRIDES) -> None:
        self.title, self.table, self.is_sample, self.options = title, table, is_sample, options
        self.names: dict[str, str] = {}
        for at, name in enumerate(table.frame, start=1):
            slug = _slug(name) if is_sample else ""
            self.names[slug if slug and slug not in self.names else f"c{at}"] = name
        self.fits = Cache(16 if is_sample else 1)
        self.polynomials = Cache(16 if is_sample else 3)
        self.cached = Cache(2000)  # small things only
        self._own = Columns(table, self.names, {})
        self._with_derived = Cache(16 if is_sample else 1)

    @cached_property
    def fingerprint(self) -> str:
        """The same for one table however it was saved. Links hold it, so the way it is worked out must not change."""
        digest = hashlib.sha256()
        open_dates = {name: self.table.frame[name] for name in self.table.ambiguous_dates}
        for name, column in with_columns(self.table.frame_with_guesses, open_dates).items():
            digest.update(json.dumps([name, kind_of(column)]).encode())
            digest.update(_comparable(column))
        return digest.hexdigest()[:12]

    def columns(self, derived: tuple[str, ...] = ()) -> Columns:
        return self._with_derived(_with_derived_columns, self._own, derived) if derived else self._own

    def derive(self, key: str) -> Derived:
        """The derived column that a key stands for."""
        return self.cached(_derive, self._own, key)

    def choice(self, target: str | None = None) -> Choice:
        """The suggested features for a target among the table's own columns, or the suggested target too."""
        name = self.names[target] if target else None
        if self.is_sample:
            name = name or self.table.frame.columns[-1]
            return Choice(name, tuple(other for other in self.table.frame if other != name), {})
        return self.cached(_first_choice, self.table, name)

    def suggested(self, target: str) -> tuple[str, ...]:
        """Features for any target, even one that cannot be fitted: it is for the fit to say why."""
        if target in self.names:
            with suppress(InputError):
                return tuple(self._own.keys[name] for name in self.choice(target).features)
        usual = (self._own.keys[name] for name in self.choice().features)
        return tuple(key for key in usual if not derived_keys.related(key, target))

    def target(self, shared: Shared) -> str:
        """The target's name."""
        return self.columns(shared.derived).names[shared.target] if shared.target else self.choice().target

    def closest(self, shared: Shared, candidates: Iterable[str]) -> str:
        """Which of these columns follows the target most closely."""
        columns = self.columns(shared.derived)
        names = tuple(columns.names[key] for key in candidates)
        return columns.keys[self.cached(_closest, self.table, columns.derived, self.target(shared), names)]


@cache
def sample(key: str) -> Dataset:
    return Dataset(SAMPLES[key].title, sample_table(key), is_sample=True)


def _slug(name: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", name.partition("(")[0].lower()))


def _comparable(column: pd.Series) -> bytes:
    if kind_of(column) == "text":
        codes, levels = pd.factorize(column)  # numbered in the order in which they appear
        return codes.astype("<i8").tobytes() + json.dumps(levels.tolist()).encode()
    if kind_of(column) == "date":
        return column.dt.round("s").to_numpy("<M8[s]").tobytes()
    # Spreadsheets drop a number's last digits when they save it, so only 32 bits count: about nine digits.
    fractions, exponents = np.frexp(column.to_numpy(float))
    rounded = np.ldexp(np.round(fractions * 2**32), exponents - 32) + 0.0  # the sum turns −0 into 0
    return np.where(np.isnan(rounded), np.inf, rounded).astype("<f8").tobytes()


def _derive(own: Columns, key: str) -> Derived:
    column = derived_keys.parse(key, {number: own.names[number] for number in own.of_kind("number")})
    if column.name in own.frame:
        raise InputError(f"The table already has a column called '{column.name}'. Use that one.")
    column.check(own.table.frame_with_guesses)
    return column


def _with_derived_columns(own: Columns, keys: tuple[str, ...]) -> Columns:
    return Columns(own.table, own.names, {key: _derive(own, key) for key in keys})


def _closest(table: Table, derived: tuple[Derived, ...], target: str, names: tuple[str, ...]) -> str:
    return closest_column(with_derived(table.frame_with_guesses, derived), target, names)


def _first_choice(table: Table, target: str | None) -> Choice:
    return first_choice(table.frame_with_guesses, target)
