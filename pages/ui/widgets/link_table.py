"""The choice to put a small table in the link, so that it opens with no upload."""

from contextlib import suppress

import streamlit as st

from linreg import InputError, Table
from pages.ui.state.settings import Reading, to_query
from pages.ui.state.uploads import packed_table
from pages.ui.state.uploads.upload import Upload
from pages.ui.state.visit import Visit
from pages.ui.widgets import controls, text

_NEEDS_THE_FILE = "The link holds none of your data: a reader needs the same table."
_DEPLOY = (
    "To open it with no upload, add it to your own deployment of linreg: put it in the data folder and list it in "
    "samples.toml there, or start linreg with the file's name."
)


def choice(visit: Visit) -> None:
    """Draws nothing unless an upload is in use."""
    upload = visit.upload
    if upload is None or upload.key != visit.shared.data:
        return
    with suppress(InputError):  # the page shows it
        dataset = visit.dataset
        packed = dataset.cached(packed_table.pack, dataset.table)
        if packed is None:
            text.note(f"{_NEEDS_THE_FILE} It is too large to go in a link. {_DEPLOY}")
        elif dataset.table.questions:
            text.note(f"{_NEEDS_THE_FILE} It can go in the link once the Data page's question is answered.")
        elif dataset.cached(_fingerprint_when_unpacked, dataset.table, visit.settings.reading) != dataset.fingerprint:
            text.note(f"{_NEEDS_THE_FILE} It would not read the same from a link. {_DEPLOY}")
        else:
            _switch(visit, packed)
    if upload.name == packed_table.FILE_NAME:
        data = upload.data
        controls.download("This table", upload.name, lambda: data)


def _switch(visit: Visit, packed: str) -> None:
    is_on = visit.settings["table"] is not None
    widget = controls.bound("table in link", is_on, lambda on: visit.edit(table=packed if on else None))
    st.toggle("Put the table in the link", **widget)
    if not is_on:
        text.note("Then anyone with the link can read the table. Otherwise it holds none of your data.")
    elif "table" in to_query(visit.settings, visit.page):
        text.note("It opens with no upload. Anyone with the link can read the table.")
    else:
        text.notice("With these settings the link would be too long, so the table is left out of it.", "warning")


def _fingerprint_when_unpacked(table: Table, reading: Reading) -> str | None:
    with suppress(InputError):
        return (
            Upload(packed_table.FILE_NAME, packed_table.as_csv(table))
            .dataset(packed_table.reading_of_csv(reading))
            .fingerprint
        )
    return None
