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
from linreg.reading import Answer, NewTable
from pages.ui.server.cache import check_room_for_file
from pages.ui.state.settings import Reading
from pages.ui.state.uploads.read_options import read_options
from pages.ui.state.uploads.upload import READING_IT, Upload, check_room_to_read
from pages.ui.state.visit import current_visit
from pages.ui.widgets import downloads, reading, text, uploader

_MOST_WARNINGS, _MOST_ROWS = 5, 1000


class NewFile(Upload):
    """A file of new rows. Until it proves usable, the last one that did is kept as its `fallback`."""

    def __init__(self, upload: Upload, fallback: "NewFile | None") -> None:
        super().__init__(upload.name, upload.data)
        self.reading, self.fallback, self.has_worked = Reading(), fallback, False
        self.answers: dict[str, Any] = {}  # to the reader's questions, by field of ReadOptions
        self.turned_away = ""  # why, if there was no room for it

    def table(self, fit: Predictor) -> NewTable:
        if self.turned_away:
            raise InputError(self.turned_away)
        options = replace(read_options(self.reading), **self.answers)
        return self.cached.with_spinner(READING_IT, _read, fit.problem, self.data, options)

    def predictions(self, fit: Predictor) -> FilePredictions:
        return self.cached.with_spinner("Predicting…", predict_file, fit, self.table(fit))

    def turn_away(self, reason: NoRoom) -> None:
        self.data, self.turned_away = b"", str(reason)
        self.forget_table()


def show(fit: Predictor) -> None:
    uploader.file_box(current_visit(), "A file of new rows", _receive)
    file, table = _current_file(), None
    if file is None:
        text.note(
            "Upload a table that has a column for each feature, with the same names. "
            "You get the table back with a prediction added to each row."
        )
        return
    with st.container():
        try:
            table = file.table(fit)
            file.predictions(fit)
        except InputError as error:
            if isinstance(error, NoRoom) and not file.has_worked:
                file.turn_away(error)
            _ask_or_refuse(file, fit, table, error)
            shown = file.fallback
        else:
            file.has_worked, file.fallback, shown = True, None, file
    with st.expander("Change how the file is read", key="new rows reading", on_change="rerun") as box:
        if box.open:
            reading.form(f"new rows {file.key}", file.reading, table.table if table else None, _reread, {})
            text.note("Whatever you leave on automatic is worked out from this file and from the training table.")
    if shown:
        with suppress(InputError):  # an earlier file may lack a feature that has been added since
            _results(shown.name, shown.predictions(fit))


def _ask_or_refuse(file: NewFile, fit: Predictor, table: NewTable | None, error: InputError) -> None:
    if not (questions := open_questions(fit.problem, table) if table else []):
        text.notice(f"'{file.name}' was not used. {error}", "error")
        return
    text.notice(f"One question about '{file.name}'. {questions[0].text}", "warning")
    with st.container(horizontal=True):
        for answer in questions[0].answers:
            st.button(answer.label, on_click=partial(_answer, answer))


def _results(name: str, result: FilePredictions) -> None:
    table = result.file.table
    text.paragraph(f"'{name}': {result.count} {' '.join(table.assumptions)}")
    warnings = result.warnings
    if len(warnings) > _MOST_WARNINGS:
        warnings = [*warnings[: _MOST_WARNINGS - 1], "The note beside each row has the rest."]
    if warnings:
        text.notice(" ".join(warnings), "warning")
    frame, ours = result.first_rows(_MOST_ROWS), list(result.added)
    downloads.of_table("Rows with predictions", "linreg-predictions.csv", result.to_csv, result.file.cells.size)
    figures_first = [frame[ours[:-1]], frame.drop(columns=ours[:-1])]  # in view, however wide the file is
    text.first_rows(pd.concat(figures_first, axis=1))
    text.note("This preview is rounded. The download has every row, with every digit.")


def _read(problem: Any, data: bytes, options: ReadOptions) -> NewTable:
    check_room_to_read(data)
    return read_like(problem, data, options)


def _current_file() -> NewFile | None:
    file = current_visit().new_rows
    return file if isinstance(file, NewFile) else None


def _receive(upload: Upload) -> None:
    earlier = _current_file()
    fallback = earlier if earlier is None or earlier.has_worked else earlier.fallback
    file = current_visit().new_rows = NewFile(upload, fallback)
    try:
        check_room_for_file(len(file.data))
    except NoRoom as error:
        file.turn_away(error)


def _answer(answer: Answer) -> None:
    if file := _current_file():
        file.answers[answer.option] = answer.value


def _reread(**changes: Any) -> None:
    if file := _current_file():
        file.reading, file.answers = replace(file.reading, **changes), {}
