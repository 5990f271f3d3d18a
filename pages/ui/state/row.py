"""The new row on the Predict page, as a link holds it."""

from dataclasses import dataclass
from typing import ClassVar

import pandas as pd

from linreg.features import Feature
from linreg.limits import MAX_FEATURES
from linreg.words import in_full, listed
from pages.ui.state.dataset import Dataset
from pages.ui.state.links.codecs import COLUMN, VALUE, Codec, pair, several
from pages.ui.state.links.parameters import in_link, parameter
from pages.ui.state.settings import Settings, ignored
from pages.ui.state.visit import Visit
from pages.ui.state.workspace import Workspace, workspace_of

_DAYS = -354_000, 2_932_000  # since 1970, of the years 1000 to 9999
_PREFIXES = {"number": "", "text": "level", "date": "day"}


@dataclass(frozen=True)
class Cell:
    """A typed value in a form that no fit changes, and that puts none of a table's text in a link.

    A category is its place among all of its column's in the table, and a date is its days since 1970.
    """

    kind: str
    number: float

    @classmethod
    def parse(cls, words: str) -> "Cell":
        for kind in "text", "date":
            if words.startswith(_PREFIXES[kind]):
                return cls(kind, VALUE.parse(words.removeprefix(_PREFIXES[kind])))
        return cls("number", VALUE.parse(words))

    def __str__(self) -> str:
        return _PREFIXES[self.kind] + in_full(self.number)


@in_link
@dataclass(frozen=True)
class RowChoices:
    PAGES: ClassVar = ("predict",)
    typed: tuple[tuple[str, Cell], ...] = parameter(
        several(pair(COLUMN, Codec(Cell.parse)), 0, 20 * MAX_FEATURES), (), of_the_table=True
    )
    # Numbers as the link's own fit sees them: a level's place in its menu, or days since its earliest date.
    row: tuple[tuple[str, float], ...] = parameter(several(pair(COLUMN, VALUE), 0, MAX_FEATURES), (), of_the_table=True)


def without_moved_categories(link: Settings, dataset: Dataset) -> tuple[Settings, list[str]]:
    """A link gives a category by its place, which holds only if the table reads as it did when the link was made."""
    is_unchanged = link["cells"] == dataset.fingerprint if link["cells"] else not dataset.table.omits_words
    given = dict(link["typed"]) | dict(link["row"])
    moved = [key for key in dataset.columns().of_kind("text") if key in given]
    if is_unchanged or not moved:
        return link, []
    kept = {name: tuple(cell for cell in link[name] if cell[0] not in moved) for name in ("typed", "row")}
    notice = (
        f"Please choose {listed([dataset.names[key] for key in moved])} again on the Predict page. This table may "
        "not have the categories that it had when the link was made, so the link's choice was not used."
    )
    return link.changed(**kept), [notice]


def upgrade_row_parameter(visit: Visit) -> None:
    """Rewrites a link's `row` as `typed`, before the fit changes. Columns that the fit does not use stay in `row`."""
    dataset = visit.dataset
    if not dataset.is_sample:  # the host's own table is never uploaded, so a link to it has not been checked yet
        settings, notices = without_moved_categories(visit.settings, dataset)
        visit.settings, visit.notices = settings.changed(cells=dataset.fingerprint), visit.notices + notices
    if not visit.settings["row"]:
        return
    work = workspace_of(visit)
    features = inputs_by_key(work)
    cells, waiting = dict(visit.settings["typed"]), []
    for key, number in visit.settings["row"]:
        if key not in features:
            waiting.append((key, number))
        elif cell := _under_this_fit(work, features[key], number):
            cells[key] = cell
        else:
            visit.notices.append(out_of_range("row", features[key], number))
    # The view is the same as before, so this is no edit, and the address need not change yet.
    visit.settings = visit.settings.changed(typed=tuple(cells.items()), row=tuple(waiting))


def inputs_by_key(work: Workspace) -> dict[str, Feature]:
    return {work.columns.keys[feature.column]: feature for feature in work.recipe.inputs}


def categories(work: Workspace, feature: Feature) -> pd.Index:
    return work.columns.frame[feature.column].cat.categories


def level_cell(work: Workspace, feature: Feature, level: str) -> Cell:
    return Cell("text", float(categories(work, feature).get_loc(level)))


def days_of(date: pd.Timestamp) -> float:
    return date.timestamp() / 86400


def is_date(days: float) -> bool:
    return _DAYS[0] <= days <= _DAYS[1]


def out_of_range(param: str, feature: Feature, number: float) -> str:
    return ignored(param, f"{in_full(number)} is out of range for '{feature.column}'.")


def _under_this_fit(work: Workspace, feature: Feature, number: float) -> Cell | None:
    if feature.kind == "number":
        return Cell("number", number)
    if feature.levels and number in range(len(feature.levels)):
        return level_cell(work, feature, feature.levels[int(number)])
    if feature.since is not None and is_date(days := days_of(feature.since) + number):
        return Cell("date", days)
    return None
