"""The boxes that take a visitor's file or pasted cells."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.ui.server import streamlit_internals
from pages.ui.state import intake
from pages.ui.state.uploads.upload import Upload
from pages.ui.state.visit import Visit
from pages.ui.widgets import oversize

_FORMATS = "CSV or other delimited text, Excel, .ods or Parquet. A .zip or .gz that holds one table works too."


def file_box(visit: Visit, label: str, receive: Callable[[Upload], None]) -> None:
    key = f"{label} {visit.received}"

    def on_change() -> None:
        if file := st.session_state[key]:
            visit.received += 1
            receive(Upload(file.name, file.getvalue()))
            streamlit_internals.release_upload(file.file_id)
            file.close()  # or the box would hold its bytes until this run ends

    st.file_uploader(label, key=key, on_change=on_change, help=_FORMATS)


def own_data(visit: Visit, label: str) -> None:
    file_box(visit, label, partial(intake.offer, visit))
    # The box empties once its cells are in use, or they would be sent again with every later change.
    key = f"pasted over {visit.upload and visit.upload.key}"

    def paste() -> None:
        intake.offer(visit, Upload("Pasted cells", st.session_state[key].encode(errors="replace")))

    box = st.popover("Paste cells", width="stretch", key="paste cells", on_change="rerun")
    if not box.open and key not in st.session_state:  # once it has been opened it stays, and so keeps its text
        return
    with box:
        with st.container(key=oversize.CELLS_BOX, width=340):
            st.text_area("Cells copied from a spreadsheet", key=key, height=180)
        st.button("Use these cells", on_click=paste, type="primary")
