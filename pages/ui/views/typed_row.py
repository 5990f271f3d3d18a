"""The new row that a visitor types on the Predict page, in the table's own units."""

import math
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from linreg import InputError, Problem
from linreg.features import Feature, read_value
from linreg.fit import typical_row
from linreg.reading import ColumnConvention, Conventions
from linreg.words import in_full, listed
from pages.ui.state import row
from pages.ui.state.dataset import Columns
from pages.ui.state.links.codecs import VALUE, Codec
from pages.ui.state.links.numerals import plain
from pages.ui.state.row import Cell
from pages.ui.state.settings import ignored
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace
from pages.ui.widgets import controls, text

_MOST_BOXES = 12
_BOX_WIDTH = 160  # two fit side by side, on a phone too


class TypedRow:
    """`values` has one for each of the recipe's inputs. Those that were not typed are typical ones."""

    def __init__(self, work: Workspace) -> None:
        self._work = work
        self._features = row.inputs_by_key(work)
        self.values = dict(work.cached(_typical, work.problem, work.columns))
        self.notices: list[str] = []
        visit = current_visit()
        for param in "typed", "row":
            if unknown := [key for key, _ in visit.settings[param] if key not in work.dataset.names]:
                self.notices.append(ignored(param, f"This data set has no column {listed(unknown)}."))
        cells = dict(visit.settings["typed"])
        for key, feature in self._features.items():
            if key not in cells and feature.levels:  # once shown, a category stays, whatever the baseline becomes
                cells[key] = row.level_cell(self._work, feature, self.values[feature.column])
            if key in cells and cells[key].kind == feature.kind:
                self._use(feature, cells[key])
        # The view is the same as before, so this is no edit, and the address need not change yet.
        visit.settings = visit.settings.changed(typed=tuple(cells.items()))

    def ask(self) -> None:
        keys = list(self._features)
        if len(keys) > _MOST_BOXES:
            chosen = self._work.shared.column if self._work.shared.column in self._features else keys[0]
            options = {key: feature.column for key, feature in self._features.items()}
            hint = "Features that you do not change keep a typical value."
            controls.menu(f"Change one of {len(keys)} features", "column", options, chosen, help=hint)
            keys = [chosen]
        with st.container(horizontal=True, key="typed-row"):
            for key in keys:
                self._box(key, self._features[key])
        controls.show_mistyped(*(f"row {key}" for key in keys))

    def _box(self, key: str, feature: Feature) -> None:
        label, name, value = text.literal_label(feature.column), f"row {key}", self.values[feature.column]
        change = partial(_set, key, feature.kind)
        if feature.levels:
            places = {level: row.level_cell(self._work, feature, level).number for level in (*feature.levels, value)}
            options = {place: level for level, place in places.items()}
            controls.menu(label, name, options, places[value], change=change, width=_BOX_WIDTH)
        elif feature.kind == "date":
            codec = Codec(partial(_typed_days, self._work.recipe.convention(feature)))
            controls.typed_box(label, name, value, codec, change, setting="typed", width=_BOX_WIDTH)
        else:
            codec = Codec(partial(_typed_number, self._work.recipe.convention(feature)))
            controls.typed_box(label, name, in_full(value), codec, change, setting="typed", width=_BOX_WIDTH)

    def _use(self, feature: Feature, cell: Cell) -> None:
        if cell.kind == "number":
            self.values[feature.column] = cell.number
        elif cell.kind == "date" and row.is_date(cell.number):
            self.values[feature.column] = _written(pd.Timestamp(round(cell.number * 86400), unit="s"))
        elif cell.kind == "text" and cell.number in range(len(row.categories(self._work, feature))):
            self.values[feature.column] = row.categories(self._work, feature)[int(cell.number)]
        else:
            self.notices.append(row.out_of_range("typed", feature, cell.number))


def _typical(problem: Problem, columns: Columns) -> dict[str, Any]:
    typical = typical_row(problem, columns.frame)
    return {name: _written(value) if isinstance(value, pd.Timestamp) else value for name, value in typical.items()}


def _set(key: str, kind: str, number: float) -> None:
    visit = current_visit()
    typed = dict(visit.settings["typed"]) | {key: Cell(kind, float(number))}
    visit.edit(typed=tuple(typed.items()))


def _written(date: pd.Timestamp) -> str:
    return date.round("s").isoformat(" ").removesuffix(" 00:00:00")


def _typed_number(how: ColumnConvention, words: str) -> float:
    """As the app prints numbers, or else as a new cell of this column would be read."""
    value = read_value(words, how) if math.isnan(plain(words)) else None
    return VALUE.typed(words if value is None else repr(value), Conventions((how,) if value is None else ()))


def _typed_days(how: ColumnConvention, words: str) -> float:
    date = read_value(words, how)
    if date is None or not row.is_date(row.days_of(date)):
        raise InputError(f"'{words[:40]}' is not a date. Write it like 2024-12-31.")
    return row.days_of(date)
