"""What was assumed in reading an upload, what could not be, and the ways to put it right."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from linreg import Table
from linreg.reading import Question
from pages.ui.state import intake
from pages.ui.state.uploads.read_options import answered
from pages.ui.state.visit import Visit
from pages.ui.widgets import controls, reading_form, text

_MOST_UNREAD = 200
_ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "mac_roman": "Western, from a Mac",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}


def show(visit: Visit) -> None:
    """The reader's notes and questions, and the form that overrides them."""
    table = visit.dataset.table
    notes(visit, table.assumptions)
    for question in table.questions:
        _ask(visit, question)
    _overrides(visit)


def ask_first(visit: Visit, question: Question) -> None:
    """Shows the question in place of a page whose figures depend on the answer."""
    text.headline("Reading your table", "Please answer one question first.", context=visit.dataset.title)
    _ask(visit, question)
    _overrides(visit)


def notes(visit: Visit, sentences: Sequence[str]) -> None:
    """Shows the sentences, with a menu of encodings beside them if the encoding was assumed or chosen."""
    encoding = visit.settings.reading.encoding
    with st.container(horizontal=True, vertical_alignment="center"):
        if sentences:
            text.notice(" ".join(sentences))
        if encoding or visit.dataset.table.assumed_encoding:
            chosen = encoding or "cp1252"
            options = _ENCODINGS | {chosen: _ENCODINGS.get(chosen, chosen)}
            change = partial(_choose_encoding, visit)
            controls.menu("Encoding", "encoding menu", options, chosen, change=change, width=210)


def _choose_encoding(visit: Visit, encoding: str) -> None:
    intake.reread(visit, visit.settings, encoding=encoding)


def _ask(visit: Visit, question: Question) -> None:
    text.notice(question.text, "error" if text.is_withheld() else "warning")  # only an error is never withheld
    # Features that nobody has chosen yet are suggested afresh, since the answer may leave a column mostly empty.
    settings = visit.settings.changed(features=None) if visit.news and visit.news.target_is_guess else visit.settings
    with st.container(horizontal=True):
        for answer in question.answers:
            reread = partial(intake.reread, visit, settings, **answered(answer))
            st.button(answer.label, key=f"{answer.label} {question.columns}", on_click=reread)


def _overrides(visit: Visit) -> None:
    table = visit.dataset.table
    label = "Change how the file is read" + (", or see the cells that could not be read" if table.unread else "")
    with st.expander(label, key="reading", on_change="rerun") as box:
        if box.open:
            reading_form.show(visit, visit.settings, visit.dataset, "reading")
            if table.unread:
                _unread(table)


def _unread(table: Table) -> None:
    rows = [
        [name, f"{row + 1:,}", str(cell)[:80]]
        for name, cells in table.unread.items()
        for row, cell in cells.head(max(1, _MOST_UNREAD // len(table.unread))).items()
    ]
    total = sum(map(len, table.unread.values()))
    footnote = f"{len(rows):,} of the {total:,} cells that could not be read. They count as missing."
    text.table(["Column", "Row", "Cell"], rows, words=(0, 2), footnote=footnote)
