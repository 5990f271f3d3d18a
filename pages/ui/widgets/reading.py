"""What was assumed in reading an upload, what could not be, and the ways to put it right."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from linreg import InputError, Table
from linreg.reading import Question
from pages.ui.state import intake
from pages.ui.state.dataset import Dataset
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.settings import SEPARATORS, Reading, Settings
from pages.ui.state.uploads.read_options import answered
from pages.ui.state.visit import Visit, current_visit
from pages.ui.widgets import controls, text

_MOST_UNREAD = 200
_AUTOMATIC = "automatic"
_FIELD_WIDTH = 155  # two fit side by side on a phone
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
    text.headline("Reading your table", "Please answer this question first.", context=visit.dataset.title)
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
            upload_form(visit, visit.settings, visit.dataset, "reading")
            if table.unread:
                _unread(table)


def _unread(table: Table) -> None:
    rows = [
        [name, f"{row + 1:,}", str(cell)[:80]]
        for name, cells in table.unread.items()
        for row, cell in cells.head(max(1, _MOST_UNREAD // len(table.unread))).items()
    ]
    total = sum(map(len, table.unread.values()))
    footnote = "A cell that could not be read counts as missing."
    if len(rows) < total:
        footnote += f" These are {len(rows):,} of the {total:,}."
    text.table(["Column", "Row", "Cell"], rows, words=(0, 2), footnote=footnote)


def upload_form(visit: Visit, settings: Settings, dataset: Dataset | None, name: str) -> None:
    """The form for an upload. `dataset` is the table as it reads with these settings, if it does."""
    table, columns = (dataset.table, dataset.names) if dataset else (None, {})
    form(f"{name} {settings.shared.data}", settings.reading, table, partial(intake.reread, visit, settings), columns)


def form(name: str, reading: Reading, table: Table | None, reread: Callable, columns: dict[str, str]) -> None:
    """Overrides what the reader assumed, and the types of `columns`. Calls `reread` with the changed settings."""
    key, shown = f"{name} {reading}", {}

    def field(label: str, setting: str, options: dict[str, str] | None = None, value: Any = None) -> None:
        value = getattr(reading, setting) if value is None else value
        words = shown[setting] = "" if value is None else PARAMETERS[setting].codec.write(value)
        if options is None:
            st.text_input(label, words, key=f"{key} {setting}", placeholder=_AUTOMATIC, width=_FIELD_WIDTH)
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
            field("Numbers for “missing”", "codes")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if columns:
                column_menu = partial(st.selectbox, key=f"{key} column", placeholder="Choose a column", width=250)
                column_menu("Read this column", list(columns), None, columns.__getitem__)
                _menu("as", f"{key} type", {"": _AUTOMATIC, "number": "number", "text": "text", "date": "date"}, "")
            # The session keeps the callback, so it must not hold the file or its table.
            st.form_submit_button("Read again", on_click=partial(_submit, key, shown, reading, reread))


def _menu(label: str, key: str, options: dict[str, str], value: str) -> None:
    index = list(options).index(value) if value in options else 0
    st.selectbox(label, list(options), index, options.__getitem__, key=key, width=_FIELD_WIDTH)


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
