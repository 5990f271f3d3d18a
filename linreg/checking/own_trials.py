"""Trying code that passed on the small tables on the student's own rows, and as they hold them."""

from dataclasses import replace

import numpy as np

from linreg.checking.matching import agree
from linreg.checking.own_data import OwnData
from linreg.checking.trials import Trial, readings_in_place, run_again, try_form


def try_on_own_data(trial: Trial | None, data: OwnData) -> Trial | None:
    if trial is None or trial.version is None or trial.start != "given":
        return trial
    if any(slip.stage not in ("scale", "sign", "penalty") for slip in trial.version.slips):
        return trial  # it is wrong already
    return _failure_on_their_rows(trial, data) or replace(trial, passed_over=_failure_in_their_form(trial, data))


def _failure_on_their_rows(trial: Trial, data: OwnData) -> Trial | None:
    assert trial.version
    case = replace(data.case, steps=trial.cases[1].steps)
    if not trial.student.signature.takes("w"):
        case = replace(case, theta=np.zeros_like(case.theta))
    again = run_again(trial, case)
    readings = readings_in_place(again)
    with np.errstate(all="ignore"):
        if any(agree(reading.values[0], trial.suspects.answer(trial.version, case)) for reading in readings):
            return None
    return replace(again, version=None, reading=readings[0] if readings else None)


def _failure_in_their_form(trial: Trial, data: OwnData) -> Trial | None:
    theirs = replace(trial.form, container=data.form.container, y_column=data.form.y_column)
    if theirs.container == "matrices":
        theirs = replace(theirs, w_shape="row" if theirs.w_shape == "row" else "column")
    elif theirs.intercept == "b":  # their w is not known, and the course's is flat
        theirs = replace(theirs, w_shape="flat")
    if theirs == trial.form:
        return None
    again = try_form(trial.student, theirs, trial.suspects, trial.helpers)
    return None if again.version and trial.version and again.version.slips == trial.version.slips else again
