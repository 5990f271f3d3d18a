"""Learning a recipe from a table: which rows are used, and the X and y that they give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from linreg.arrays import Floats, Indices
from linreg.errors import InputError
from linreg.features.choice import first_choice
from linreg.features.derived import Derived, with_derived
from linreg.features.frames import as_table
from linreg.features.labels import find_labels
from linreg.features.recipe import Feature, Missing, Recipe
from linreg.limits import check_room_to_encode, check_size
from linreg.reading import Table, kind_of
from linreg.words.names import listed

SAMPLE_COLUMNS = "linreg sample"  # in a frame's attrs: its columns, which were all chosen to be features


@dataclass(frozen=True)
class CostlyColumn:
    """The table's column whose gaps cost most rows."""

    column: str
    features: tuple[str, ...]  # those in use that are the column itself, or are built from it
    regained: int  # rows that come back without these features


@dataclass(frozen=True, eq=False)
class RowsUsed:
    """Positions in the table, counted from 0."""

    kept: Indices
    dropped: Indices  # left out for a missing value
    filled: Indices  # kept, with a gap filled by the mean
    costliest: CostlyColumn | None = None  # None if no row was left out for a gap in a feature


def encode_table(
    source: object, target: str, features: Sequence[str] | None, missing: Missing, derived: Sequence[Derived]
) -> tuple[Floats, Floats, Recipe, RowsUsed]:
    """X and y, the recipe that made them, and the rows that they come from."""
    if missing not in ("drop", "mean"):
        raise InputError(f'There is no rule for gaps called {missing!r}. Choose "drop" or "mean".')
    table = as_table(source)
    derived = tuple(_checked(column, table.frame_with_guesses) for column in derived)
    frame = with_derived(table.frame_with_guesses, derived)  # a column that is only a guess is refused below
    sources = {column.name: column.columns for column in derived}
    (target,) = _spelt_as_in(frame, [target])
    _require_settled(table, [target], sources)
    if kind_of(frame[target]) != "number":
        raise InputError(f"The target '{target}' does not hold numbers. Choose another target.")
    if features is None:
        curated = source.frame.attrs if isinstance(source, Table) else getattr(source, "attrs", {})
        features = _default_features(table, frame, target, sources, curated.get(SAMPLE_COLUMNS, ()))
    features = _spelt_as_in(frame, [features] if isinstance(features, str) else features)
    if target in features:
        raise InputError(f"'{target}' is the target, so it cannot also be a feature. Leave it out of the features.")
    _require_settled(table, features, sources)
    check_size(len(frame), len(features))
    check_room_to_encode(len(frame), len(features))  # before the rows are copied, and again once the levels are known

    rows = _rows_used(frame, target, features, missing, sources)
    kept = frame[[*features, target]].take(rows.kept) if len(rows.dropped) else frame
    learnt = tuple(Feature.learn(name, kept[name]) for name in features)
    recipe = Recipe(target, learnt, tuple(d for d in derived if d.name in features), conventions=table.conventions)
    check_size(len(kept), len(recipe.names))
    X = recipe.encode(kept)
    if missing == "mean":
        recipe = replace(recipe, fills=tuple(_mean_within_range(column) for column in X.T))
        recipe.fill(X)
    return X, kept[target].to_numpy(float), recipe, rows


def _spelt_as_in(frame: pd.DataFrame, asked: Sequence[object]) -> list[str]:
    """The frame's own names for these columns, each once, so that `price` finds `price ($1000s)`."""
    names = []
    for label in map(str, asked):
        found = [label] if label in frame else list(find_labels(list(frame), [label]))
        if not found:
            raise InputError(f"The table has no column named {listed([label])}. Choose from {listed(list(frame), 8)}.")
        names += found
    return list(dict.fromkeys(names))


def _checked(column: Derived, frame: pd.DataFrame) -> Derived:
    if not isinstance(column, Derived):
        raise InputError(f'A derived feature is written like Derived("log", "size"), but got {column!r}.')
    column = replace(column, columns=tuple(_spelt_as_in(frame, [name])[0] for name in column.columns))
    column.check(frame)
    return column


def _require_settled(table: Table, used: Sequence[str], sources: dict[str, tuple[str, ...]]) -> None:
    """Refuses a column that has an open question, since each answer would give a different fit."""
    if questions := table.questions_about(source for name in used for source in sources.get(name, (name,))):
        raise questions[0].refusal()


def _default_features(
    table: Table, frame: pd.DataFrame, target: str, sources: dict[str, tuple[str, ...]], curated: Sequence[str]
) -> list[str]:
    """The suggested features, then the derived ones. Nothing that shares a column with the target is used."""
    in_target = set(sources.get(target, (target,)))
    own = [name for name in table.frame if name not in in_target and name not in sources]
    added = [name for name, columns in sources.items() if in_target.isdisjoint(columns)]
    if set(own) <= set(curated):
        return own + added
    return [*first_choice(frame[[*own, target]], target).features, *added]


def _rows_used(
    frame: pd.DataFrame, target: str, features: list[str], missing: Missing, sources: dict[str, tuple[str, ...]]
) -> RowsUsed:
    has_target = frame[target].notna().to_numpy()
    gaps = {name: frame[name].isna().to_numpy() & has_target for name in features}
    has_gap = np.logical_or.reduce(list(gaps.values()))
    is_kept = has_target & ~has_gap if missing == "drop" else has_target

    sparsest = max(features, key=lambda name: np.count_nonzero(gaps[name]))
    is_empty = np.array_equal(gaps[sparsest], has_target)
    if np.count_nonzero(is_kept) < min(2, len(frame)) or is_empty:
        worst = sparsest if np.count_nonzero(has_target) >= 2 else target
        raise InputError(
            f"Too few rows are complete: '{worst}' is missing in {frame[worst].isna().sum():,} of {len(frame):,}. "
            "Leave it out, or fill gaps with the mean."
        )
    lost = np.flatnonzero(has_gap & ~is_kept)
    costliest = _costliest({name: rows[lost] for name, rows in gaps.items()}, sources) if len(lost) else None
    return RowsUsed(np.flatnonzero(is_kept), np.flatnonzero(~is_kept), np.flatnonzero(has_gap & is_kept), costliest)


def _costliest(gaps: dict[str, np.ndarray], sources: dict[str, tuple[str, ...]]) -> CostlyColumn:
    """The column whose removal brings back most rows; among equals, the one with most gaps."""
    users: dict[str, list[str]] = {}
    for feature in gaps:
        for column in dict.fromkeys(sources.get(feature, (feature,))):
            users.setdefault(column, []).append(feature)
    gaps_in_row = np.count_nonzero(list(gaps.values()), axis=0)

    def cost(column: str) -> tuple[int, int, int]:
        its_gaps = np.count_nonzero([gaps[feature] for feature in users[column]], axis=0)
        return int(np.count_nonzero(its_gaps == gaps_in_row)), int(np.count_nonzero(its_gaps)), -len(users[column])

    column = max(users, key=cost)
    return CostlyColumn(column, tuple(users[column]), regained=cost(column)[0])


def _mean_within_range(values: Floats) -> float:
    """The mean, clipped to the range of the values so that rounding cannot make a constant column vary."""
    known = values[~np.isnan(values)]
    return float(np.clip(known.mean(), known.min(), known.max()))
