"""Judging the list of costs that a loop returns beside its weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import Case
from linreg.checking.formulas import COST_SLIPS, cost_of
from linreg.checking.loops import path_of
from linreg.checking.matching import PENALISED, Suspects, agree
from linreg.checking.results import Reading, numbers_in, parts_of
from linreg.checking.signature import role_of
from linreg.checking.slips import Version
from linreg.checking.trials import Trial

_TIMINGS = {"after": slice(1, None), "before": slice(-1), "both": slice(None)}


@dataclass(frozen=True)
class History:
    theirs: Floats  # on the first case, as is `right`
    right: Floats
    version: Version | None = None  # of the cost that gives it
    timing: str = ""


def judge_history(trial: Trial) -> History | None:
    """None if the loop returns nothing with one number for each step."""
    if trial.version is None or trial.start == "unrepeatable":
        return None
    paths = {case: np.array(path_of(trial.version, case, trial.given_gradient)) for case in trial.cases}

    def costs(steps: slice, version: Version, case: Case) -> Floats:
        return np.array([cost_of(version, case, theta) for theta in paths[case][steps]])

    unexplained = None
    for lists in _lists_returned(trial):
        timings = {
            timing: steps
            for timing, steps in _TIMINGS.items()
            if all(len(theirs) == len(paths[case][steps]) for theirs, case in zip(lists, trial.cases, strict=True))
        }
        first_path = paths[trial.cases[0]]
        if not timings or any(agree(lists[0], first_path[steps].T).any() for steps in timings.values()):
            continue  # thinned, or a record of one parameter
        right = costs(next(iter(timings.values())), Version(), trial.cases[0])
        for timing, steps in timings.items():
            suspects = Suspects(partial(costs, steps), trial.cases, COST_SLIPS, PENALISED, tries_pairs=False)
            if found := suspects.match([Reading(lists)]):
                return History(lists[0], right, found[0], timing)
        unexplained = unexplained or History(lists[0], right)
    return unexplained


def _lists_returned(trial: Trial) -> Iterator[list[Floats]]:
    assert trial.reading
    for place in parts_of(trial.calls.results[0]):
        if place in trial.reading.places:
            continue
        parts = [parts_of(result).get(place) for result in trial.calls.results]
        lists = [numbers_in(_costs_within(part)) for part in parts]
        yield [np.empty(0) if each is None else each.ravel() for each in lists]


def _costs_within(part: object) -> object:
    if isinstance(part, dict):
        return next((value for key, value in part.items() if role_of(str(key)) == "cost"), None)
    return part
