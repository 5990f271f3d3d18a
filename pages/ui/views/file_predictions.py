"""Predictions for an uploaded file of new rows."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from linreg import InputError, ReadOptions
from linreg.fit import FilePredictions, Predictor, open_questions, predict_file, read_like
from linreg.limits import NoRoom
from linreg.reading import NewTable
from pages.ui.server import job_queue, memory
from pages.ui.state.fit_caches import HEAVY_CELLS
from pages.ui.state.links.codecs import Codec
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.settings import SEPARATORS
from pages.ui.state.uploads.upload import READING_IT, Upload, check_room_to_read
from pages.ui.state.visit import current_visit
from pages.ui.widgets import controls, downloads, text, uploader

_MOST_WARNINGS = 5
_AUTOMATIC = "automatic"


class NewFile(Upload):
    """A file of new rows, and the last one that could be used, which stays until this one can be."""

    def __init__(self, upload: Upload, fallback: "NewFile | None") -> None:
        super().__init__(upload.name, upload.data)
        self.options, self.fallback, self.has_worked = ReadOptions(), fallback, False
        self.turned_away = ""  # why, if there was no room for it

    def table(self, fit: Predictor) -> NewTable:
        if self.turned_away:
            raise InputError(self.turned_away)
        return self.line.cached(READING_IT, self.cached, _read, fit.problem, self.data, self.options)

    def predictions(self, fit: Predictor) -> FilePredictions:
        table = self.table(fit)
        if len(table.cells) * fit.problem.n < HEAVY_CELLS:
            return self.cached(predict_file, fit, table)
        return job_queue.HEAVY.cached("Predicting…", self.cached, predict_file, fit, table)

    def turn_away(self, reason: NoRoom) -> None:
        self.data, self.turned_away = b"", str(reason)
        self.forget_table()


def _read(problem: Any, data: bytes, options: ReadOptions) -> NewTable:
    check_room_to_read(data)
    return read_like(problem, data, options)


def current_file() -> NewFile | None:
    file = current_visit().new_rows
    return file if isinstance(file, NewFile) else None


def file_in_use() -> NewFile | None:
    file = current_file()
    return file if file is None or file.has_worked else file.fallback


def show(fit: Predictor) -> None:
    uploader.file_box(current_visit(), "A file of new rows", _receive)
    file = current_file()
    if file is None:
        text.note(
            "Its header names the features, in any order. You get the same file back, with the predictions added."
        )
        return
    with st.container():
        try:
            file.predictions(fit)
        except InputError as error:
            if isinstance(error, NoRoom) and not file.has_worked:
                file.turn_away(error)
            text.notice(f"'{file.name}' was not used. {error}", "error")
            _offer_answers(file, fit)
            shown = file.fallback
        else:
            file.has_worked, file.fallback, shown = True, None, file
    with st.expander("Change how the file is read", key="new rows reading", on_change="rerun") as box:
        if box.open:
            _reading_options(file, fit)
    if shown:
        with suppress(InputError):  # an earlier file may lack a feature that has been added since
            _results(shown.name, shown.predictions(fit))


def _results(name: str, result: FilePredictions) -> None:
    text.paragraph(f"'{name}': {result.count} {' '.join(result.file.table.notes)}")
    warnings = result.warnings
    if len(warnings) > _MOST_WARNINGS:
        warnings = [*warnings[: _MOST_WARNINGS - 1], "The note beside each row has the rest."]
    if warnings:
        text.notice(" ".join(warnings), "warning")
    frame, ours = result.frame, list(result.added)
    downloads.of_table("Rows with predictions", "linreg-predictions.csv", result.to_csv, frame.size)
    figures_first = [frame[ours[:-1]], frame.drop(columns=ours[:-1])]  # in view, however wide the file is
    text.first_rows(pd.concat(figures_first, axis=1))


def _receive(upload: Upload) -> None:
    file = current_visit().new_rows = NewFile(upload, fallback=file_in_use())
    try:
        memory.check_arrival(len(file.data))
    except NoRoom as error:
        file.turn_away(error)


def _set_option(option: str, value: Any) -> None:
    if file := current_file():
        change: dict[str, Any] = {option: None if value == _AUTOMATIC else value}
        file.options = replace(file.options, **change)


def _table_if_read(file: NewFile, fit: Predictor) -> NewTable | None:
    try:
        return file.table(fit)
    except InputError:
        return None


def _offer_answers(file: NewFile, fit: Predictor) -> None:
    table = _table_if_read(file, fit)
    if table and (questions := open_questions(fit.problem, table)):
        with st.container(horizontal=True):
            for answer in questions[0].answers:
                st.button(answer.label, on_click=partial(_set_option, answer.option, answer.value))


def _reading_options(file: NewFile, fit: Predictor) -> None:
    table = _table_if_read(file, fit)

    def menu(label: str, option: str, choices: dict[Any, str]) -> None:
        value = getattr(file.options, option)
        change = partial(_set_option, option)
        options = {_AUTOMATIC: _AUTOMATIC} | choices
        controls.menu(
            label, f"new {option}", options, value if value in choices else _AUTOMATIC, change=change, width=160
        )

    def box(label: str, option: str, param: str) -> None:
        value = getattr(file.options, option)
        codec = Codec(partial(_parsed_or_none, param))
        shown = "" if value is None else str(value)
        controls.typed_box(
            label, f"new {option}", shown, codec, partial(_set_option, option), placeholder=_AUTOMATIC, width=160
        )

    with st.container(horizontal=True):
        if table is None:
            box("Sheet", "sheet", "sheet")
        if table and table.table.sheets:
            menu("Sheet", "sheet", {sheet: sheet for sheet in table.table.sheets})
        else:
            box("Encoding", "encoding", "encoding")
            menu("Separator", "separator", {mark: word for word, mark in SEPARATORS.items()})
        menu("Decimal mark", "decimal", {".": "point", ",": "comma"})
        menu("Dates", "day_first", {True: "day first", False: "month first"})
        box("Header row (0 for none)", "header_row", "header")
    controls.show_mistyped("new sheet", "new encoding", "new header_row")
    text.note("Left automatic, numbers, dates and the encoding are read as they were in the training table.")


def _parsed_or_none(param: str, words: str) -> Any:
    return PARAMETERS[param].codec.parse(words.strip()) if words.strip() else None
