"""The w and b that gradient descent starts from, which a reader types in the units of one scaling."""

import math

from linreg import InputError
from pages.ui.state.visit import TypedStart, Units, Visit
from pages.ui.state.workspace import workspace_of

_DIGITS = 10  # few enough to read in a box, and to hide the rounding in a change of units


def rescale_start(visit: Visit) -> None:
    """Converts the start when the scaling changes, and clears it when the columns change."""
    shared, layout = visit.shared, visit.settings.layout
    typed = visit.starts.pop(layout, None)
    if shared.start is None:
        return
    columns = shared.target, shared.features
    if typed is None or typed.last_shown != shared.start:
        typed = TypedStart(shared.start, columns, _units_in_use(visit), last_shown=shared.start)
    elif typed.columns != columns:
        visit.settings = visit.settings.changed(start=None)
        visit.notices.append("Your starting line was for other columns, so gradient descent starts from zero again.")
        return
    elif typed.units and (units := _units_in_use(visit)):
        typed.last_shown = _converted(typed.as_typed, typed.units, units)
        visit.settings = visit.settings.changed(start=typed.last_shown)
    visit.starts[layout] = typed


def _units_in_use(visit: Visit) -> Units | None:
    """None where no start applies."""
    try:
        work = workspace_of(visit)
    except InputError:  # the page meets the same error, and shows it
        return None
    if work.start is None:
        return None
    (feature,) = work.problem.varying
    return Units(float(work.scaled.offset[feature]), float(work.scaled.divisor[feature]))


def _converted(start: tuple[float, float], old: Units, new: Units) -> tuple[float, float]:
    if old == new:
        return start
    w, b = start
    slope = w / old.divisor
    new_w = slope * new.divisor
    shift = slope * (new.offset - old.offset)
    return _rounded(new_w, abs(new_w)), _rounded(b + shift, max(abs(b), abs(shift)))


def _rounded(value: float, size: float) -> float:
    return round(value, _DIGITS - math.ceil(math.log10(size))) if 0 < size < math.inf else value
