"""The form that overrides what the reader assumed, for an uploaded table and for a file of new rows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from linreg import InputError, Table
from pages.ui.state import intake
from pages.ui.state.dataset import Dataset
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.settings import SEPARATORS, Reading, Settings
from pages.ui.state.visit import Visit, current_visit

_AUTOMATIC = "automatic"
_WIDTH = 170


def show(visit: Visit, settings: Settings, dataset: Dataset | None, name: str) -> None:
    """`dataset` is the table as it reads with these settings, if it does."""
    table, columns = (dataset.table, dataset.names) if dataset else (None, {})
    form(f"{name} {settings.shared.data}", settings.reading, table, partial(intake.reread, visit, settings), columns)


def form(name: str, reading: Reading, table: Table | None, reread: Callable, columns: dict[str, str]) -> None:
    """Calls `reread` with the settings that were changed. The type of each of `columns` can be chosen too."""
    key, shown = f"{name} {reading}", {}

    def field(label: str, setting: str, options: dict[str, str] | None = None, value: Any = None) -> None:
        value = getattr(reading, setting) if value is None else value
        words = shown[setting] = "" if value is None else PARAMETERS[setting].codec.write(value)
        if options is None:
            st.text_input(label, words, key=f"{key} {setting}", placeholder=_AUTOMATIC, width=_WIDTH)
        else:
            _menu(label, f"{key} {setting}", options, words)

    with st.form(key, border=False):
        with st.container(horizontal=True):
            if table and table.sheets:
                field("Sheet", "sheet", {sheet: sheet for sheet in table.sheets}, table.sheet)
            else:
                if table is None:
                    field("Sheet", "sheet")
                field("Encoding", "encoding")
                field("Separator", "sep", {"": _AUTOMATIC} | {word: word for word in SEPARATORS})
            field("Decimal mark", "decimal", {"": _AUTOMATIC, "point": "point", "comma": "comma"})
            field("Dates", "dates", {"": _AUTOMATIC, "dmy": "day first", "mdy": "month first"})
            field("Header row (0 for none)", "header")
            field("Numbers that mean missing", "codes")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if columns:
                st.selectbox(
                    "Read this column", list(columns), None, columns.__getitem__, key=f"{key} column", width=250
                )
                _menu("as", f"{key} type", {"": _AUTOMATIC, "number": "number", "text": "text", "date": "date"}, "")
            # The session keeps the callback, so it must not hold the file or its table.
            st.form_submit_button("Read again", on_click=partial(_submit, key, shown, reading, reread))


def _menu(label: str, key: str, options: dict[str, str], value: str) -> None:
    index = list(options).index(value) if value in options else 0
    st.selectbox(label, list(options), index, options.__getitem__, key=key, width=_WIDTH)


def _submit(key: str, shown: dict[str, str], reading: Reading, reread: Callable) -> None:
    changes: dict[str, Any] = {}
    try:
        for setting, before in shown.items():
            if (words := st.session_state[f"{key} {setting}"]) != before:
                changes[setting] = PARAMETERS[setting].codec.parse(words) if words.strip() else None
    except InputError as error:
        current_visit().notices = [str(error)]
        return
    if column := st.session_state.get(f"{key} column"):
        types = dict(reading.types) | {column: st.session_state[f"{key} type"]}
        changes["types"] = tuple((each, kind) for each, kind in types.items() if kind)
    reread(**changes)
