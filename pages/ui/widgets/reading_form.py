"""The form that overrides what the reader assumed."""

from functools import partial
from typing import Any

import streamlit as st

from linreg import InputError, Table
from pages.ui.state.dataset import Dataset
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.settings import READING, SEPARATORS, Settings
from pages.ui.state.uploads import intake
from pages.ui.state.visit import Visit

_AUTOMATIC = "automatic"
_DATE_ORDERS = {_AUTOMATIC: _AUTOMATIC, "dmy": "day first", "mdy": "month first"}
_WIDTH = 170


def show(visit: Visit, settings: Settings, dataset: Dataset | None, name: str) -> None:
    """`dataset` is the table as it reads with these settings, if it does."""
    form = f"{name} {settings.shared.data} {settings.reading}"
    with st.form(form, border=False):
        with st.container(horizontal=True):
            _file_options(form, settings, dataset.table if dataset else None)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if dataset:
                names = dataset.names
                st.selectbox("Read this column", list(names), None, names.__getitem__, key=f"{form} column", width=250)
                _menu("as", f"{form} kind", [_AUTOMATIC, "number", "text", "date"], None)
            # The session keeps the callback, so it must not hold the file or its table.
            sheet = dataset.table.sheet if dataset else None
            st.form_submit_button("Read again", on_click=partial(_submit, visit, settings, form, sheet))


def _file_options(form: str, settings: Settings, table: Table | None) -> None:
    reading = settings.reading
    box = partial(st.text_input, placeholder=_AUTOMATIC, width=_WIDTH)
    if table is None:
        box("Sheet", reading.sheet or "", key=f"{form} sheet")
    if table and table.sheets:
        _menu("Sheet", f"{form} sheet", list(table.sheets), table.sheet)
    else:
        box("Encoding", reading.encoding or "", key=f"{form} encoding")
        _menu("Separator", f"{form} sep", [_AUTOMATIC, *SEPARATORS], reading.sep)
    _menu("Decimal mark", f"{form} decimal", [_AUTOMATIC, "point", "comma"], reading.decimal)
    _menu("Dates", f"{form} dates", list(_DATE_ORDERS), reading.dates, format_func=_DATE_ORDERS.get)
    box("Header row (0 for none)", "" if reading.header is None else str(reading.header), key=f"{form} header")


def _menu(label: str, key: str, options: list[str], value: str | None, **more: Any) -> None:
    st.selectbox(label, options, options.index(value) if value in options else 0, key=key, width=_WIDTH, **more)


def _submit(visit: Visit, settings: Settings, form: str, shown_sheet: str | None) -> None:
    try:
        given = {name: _given(form, name) for name in READING if name != "types"}
    except InputError as error:
        visit.notices = [str(error)]
        return
    if given["sheet"] == shown_sheet:
        del given["sheet"]
    changes = {name: value for name, value in given.items() if value != settings[name]}
    if column := st.session_state.get(f"{form} column"):
        types, kind = dict(settings.reading.types), st.session_state[f"{form} kind"]
        types[column] = kind
        changes["types"] = tuple((key, kind) for key, kind in types.items() if kind != _AUTOMATIC)
    intake.reread(visit, settings, **changes)


def _given(form: str, name: str) -> Any:
    value = st.session_state.get(f"{form} {name}")
    return None if value in (None, "", _AUTOMATIC) else PARAMETERS[name].codec.parse(value)
