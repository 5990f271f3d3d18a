"""Judging the list of costs that a loop returns beside its weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import Case
from linreg.checking.formulas import COST_DEPARTURES, cost_of
from linreg.checking.loops import path_of
from linreg.checking.matching import PENALISED, Catalogue, agree
from linreg.checking.results import Interpretation, numbers_in, parts_of
from linreg.checking.signature import role_of
from linreg.checking.trials import Trial
from linreg.checking.variants import Variant

_TIMINGS = {"after": slice(1, None), "before": slice(-1), "both": slice(None)}


@dataclass(frozen=True)
class RecordedCosts:
    theirs: Floats  # on the first case, as is `correct`
    correct: Floats
    variant: Variant | None = None  # of the cost that gives them
    timing: str = ""


def recorded_costs(loop: Trial) -> RecordedCosts | None:
    """None if the loop returns nothing with one number for each step."""
    if loop.variant is None or loop.code.job != "descent":
        return None
    with np.errstate(all="ignore"):
        paths = {case: np.array(path_of(loop.variant, case, loop.given.gradient_variant)) for case in loop.cases}
    first = loop.cases[0]

    def costs(steps: slice, variant: Variant, case: Case) -> Floats:
        return np.array([cost_of(variant, case, theta) for theta in paths[case][steps]])

    unexplained = None
    for lists in _lists_returned(loop):
        for timing, steps in _TIMINGS.items():
            is_thinned = [len(each) for each in lists] != [len(path[steps]) for path in paths.values()]
            if is_thinned or agree(lists[0], paths[first][steps].T).any():  # or it records one parameter
                continue
            correct = costs(steps, Variant(), first)
            catalogue = Catalogue(partial(costs, steps), first, COST_DEPARTURES, PENALISED)
            if match := catalogue.match([Interpretation(lists)], loop.cases):
                return RecordedCosts(lists[0], correct, match[0], timing)
            unexplained = unexplained or RecordedCosts(lists[0], correct)
    return unexplained


def _lists_returned(loop: Trial) -> Iterator[list[Floats]]:
    for place in parts_of(loop.calls.results[0]):
        if place not in loop.found[0].places:
            lists = [numbers_in(_costs_within(parts_of(result).get(place))) for result in loop.calls.results]
            yield [np.empty(0) if each is None else each.ravel() for each in lists]


def _costs_within(part: object) -> object:
    if isinstance(part, dict):
        return next((value for key, value in part.items() if role_of(str(key)) == "cost"), None)
    return part
