"""One x and one y, from the table or from a teaching curve, for the pages that take powers of x."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from linreg import Degrees, InputError, Problem
from linreg.charts import cloud_note
from linreg.course import teaching_curve
from linreg.limits import MAX_DEGREE
from linreg.scaling import SCALING_RULES
from linreg.words import in_full
from pages.ui.server.cache import Cache, results_cache
from pages.ui.state.dataset import Columns
from pages.ui.state.links.codecs import COLUMN, one_of, real, whole
from pages.ui.state.links.parameters import in_link, parameter
from pages.ui.state.settings import Shared
from pages.ui.state.visit import Visit
from pages.ui.state.workspace import rows_of

CURVES = {"parabola": "1 + x²", "square": "x²", "cosine": "cos(x/2)"}


@in_link
@dataclass(frozen=True)
class PointChoices:
    x: str | None = parameter(COLUMN, of_the_table=True, column_kinds=("number", "date"))
    curve: str | None = parameter(one_of(*CURVES), of_the_table=True)  # in place of the table
    noise: float = parameter(real(0, 1), 0.1)
    size: int = parameter(whole(5, 500), 20)


@dataclass(frozen=True)
class Points:
    about: str  # where they come from, in words
    degrees: Degrees
    cached: Cache

    @property
    def left_out(self) -> str:
        """What to say if a chart does not draw each point."""
        return cloud_note(len(self.degrees.drawn_rows), len(self.degrees.x))

    def context(self, scaling: str, centred: bool = False) -> str:
        centre = f", centred on {in_full(self.degrees.centre)}" if centred else ""
        return f"{self.about}{centre} · {SCALING_RULES[scaling].title}"


def open_on_a_curve(visit: Visit, has_link: bool) -> None:
    """From the menu or its bare address, Polynomial shows points that clearly curve, until a table has been chosen."""
    if visit.settings["curve"]:
        return
    has_tried_other_data = any(layout.data != Shared.data for layout in (*visit.last_seen_with, visit.settings.layout))
    if has_link or has_tried_other_data or visit.settings["x"] or visit.table_is_chosen:
        visit.table_is_chosen = True
    else:
        visit.settings = visit.settings.changed(curve=next(iter(CURVES)))


def x_options(visit: Visit) -> dict[str, str]:
    """The table's columns that can be x, by key."""
    with suppress(InputError):  # with no table, the teaching curves remain
        columns = visit.dataset.columns(visit.shared.derived)
        return {key: columns.names[key] for key in columns.of_kind("number", "date") if key != visit.shared.target}
    return {}


def chosen_x(visit: Visit) -> str | None:
    """The visitor's x, or else the feature that is closest to the target."""
    options, x = x_options(visit), visit.settings.part(PointChoices).x
    if x in options:
        return x
    if not options:
        return None
    features = [key for key in visit.shared.features or () if key in options]
    return visit.dataset.closest(visit.shared, features or options)


def chosen_curve(visit: Visit) -> str | None:
    """The teaching curve in use, which is the first where the table offers no x."""
    curve = visit.settings.part(PointChoices).curve
    if curve is None and not x_options(visit):
        return next(iter(CURVES))
    return curve


def current_points(visit: Visit) -> Points:
    choices = visit.settings.part(PointChoices)
    if choices.curve is None:
        dataset = visit.dataset  # a link that awaits its upload says so, and does not show a curve in its place
        if x := chosen_x(visit):
            columns = dataset.columns(visit.shared.derived)
            target = dataset.target(visit.shared)
            return dataset.polynomials(_table_points, dataset.title, columns, columns.names[x], target)
    return teaching_points(choices.curve or next(iter(CURVES)), choices.size, choices.noise)


@lru_cache(maxsize=32)
def teaching_points(curve: str, size: int, noise: float) -> Points:
    degrees = Degrees(*teaching_curve(CURVES[curve], size, noise))
    return Points(f"{size} example points near y = {CURVES[curve]}", degrees, results_cache(size, MAX_DEGREE))


def _table_points(title: str, columns: Columns, x: str, target: str) -> Points:
    problem = Problem.from_table(columns.table, target, [x], derived=columns.derived)
    about = f"{title} · {rows_of(problem, columns)} · {problem.target} from powers of {problem.names[0]}"
    return Points(about, Degrees.of(problem), results_cache(problem.m, MAX_DEGREE))
