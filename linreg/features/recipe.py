"""The rule that turns raw rows into X, for training and for prediction alike."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.features.derived import Derived, with_derived
from linreg.features.frames import as_level
from linreg.limits import check_room_to_encode
from linreg.reading import ColumnConvention, ColumnType, Conventions, kind_of
from linreg.reading.dates import DATE_TYPE
from linreg.words.names import match_key

Missing = Literal["drop", "mean"]


@dataclass(frozen=True)
class Feature:
    """A column of the table, and the columns of X that it becomes."""

    column: str
    levels: tuple[str, ...] = ()  # of text; the first is the baseline, and each other gets an indicator
    since: pd.Timestamp | None = None  # dates become days since this

    @classmethod
    def learn(cls, name: str, values: pd.Series) -> "Feature":
        if kind_of(values) == "number":
            return cls(name)
        if kind_of(values) == "date":
            return cls(name, since=values.min().normalize())
        counts: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        for value, count in values.value_counts().items():
            if count:
                key = match_key(as_level(value))
                counts[key] += count
                spellings.setdefault(key, as_level(value))
        alphabetical = sorted(counts)
        baseline = max(alphabetical, key=lambda key: counts[key])
        return cls(name, (spellings[baseline], *(spellings[key] for key in alphabetical if key != baseline)))

    @property
    def kind(self) -> ColumnType:
        if self.levels:
            return "text"
        return "number" if self.since is None else "date"

    @property
    def indicated(self) -> tuple[str, ...]:
        """Text with one level keeps its indicator, and so is reported as a constant column."""
        return self.levels[1:] or self.levels

    @property
    def names(self) -> list[str]:
        if self.since is not None:
            return [f"{self.column} (days since {self.since:%Y-%m-%d})"]
        return [f"{self.column} = {level}" for level in self.indicated] or [self.column]

    def numbers(self, values: pd.Series) -> Floats:
        """A number as it is, a date as days, and a category as its place in `levels`. NaN if missing or unknown."""
        if self.since is not None:
            # In NumPy, since pandas 2 would count in nanoseconds, which overflow after 292 years.
            return (values.to_numpy(DATE_TYPE) - self.since.to_datetime64().astype(DATE_TYPE)) / np.timedelta64(1, "D")
        if not self.levels:
            return values.to_numpy(float)
        text = values.astype("category").cat
        known = {match_key(level): position for position, level in enumerate(self.levels)}
        positions = np.array([known.get(match_key(as_level(level)), np.nan) for level in text.categories], dtype=float)
        return pd.api.extensions.take(positions, text.codes.to_numpy(), allow_fill=True)

    def encode(self, values: pd.Series, out: Floats) -> None:
        """Writes this feature's columns of X."""
        numbers = self.numbers(values)
        if not self.levels:
            out[:, 0] = numbers
            return
        first = len(self.levels) - len(self.indicated)
        out[:] = numbers[:, None] == np.arange(first, len(self.levels))
        out[np.isnan(numbers)] = np.nan


@dataclass(frozen=True)
class Recipe:
    target: str
    features: tuple[Feature, ...]
    derived: tuple[Derived, ...] = ()
    fills: tuple[float, ...] | None = None  # for gaps, one for each column of X; None if such rows are dropped
    conventions: Conventions = field(default=Conventions(), repr=False)  # how the training table's cells were read

    @cached_property
    def names(self) -> list[str]:
        return [name for feature in self.features for name in feature.names]

    @cached_property
    def inputs(self) -> tuple[Feature, ...]:
        """The table's own columns that a new row must give."""
        sources = {column.name: column.columns for column in self.derived}
        learnt = {feature.column: feature for feature in self.features}
        needed = dict.fromkeys(name for column in learnt for name in sources.get(column, (column,)))
        return tuple(learnt.get(name, Feature(name)) for name in needed)

    def convention(self, feature: Feature) -> ColumnConvention:
        """How new cells of one of the `inputs` are to be read."""
        for how in self.conventions.columns:
            if how.name == feature.column:
                return replace(how, kind=feature.kind)
        return ColumnConvention(feature.column, feature.kind)

    def encode(self, frame: pd.DataFrame) -> Floats:
        """X for any rows that have the `inputs`. Cells that cannot be had are NaN, and gaps are not yet filled."""
        check_room_to_encode(len(frame), len(self.names))
        frame = with_derived(frame, self.derived)
        X = np.empty((len(frame), len(self.names)), order="F")
        start = 0
        for feature in self.features:
            stop = start + len(feature.names)
            feature.encode(frame[feature.column], X[:, start:stop])
            start = stop
        return X

    def by_feature(self, values: Floats) -> Floats:
        """Adds up one value for each column of X into one for each feature."""
        ends = np.cumsum([len(feature.names) for feature in self.features])
        return np.array([part.sum() for part in np.split(values, ends[:-1])])

    def fill(self, X: Floats) -> None:
        if self.fills is not None:
            for column, value in zip(X.T, self.fills, strict=True):
                column[np.isnan(column)] = value
