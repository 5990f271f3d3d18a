"""What is penalised: the current features, or the powers of one x or of a teaching curve."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

import streamlit as st

from linreg import ScaledProblem
from linreg.charts import cloud_note
from linreg.charts.motion import MOST_MOVING_ROWS
from linreg.fit import PENALTIES
from linreg.limits import MAX_DEGREE, MAX_FEATURES
from linreg.samples import SAMPLES
from pages.ui.server.cache import Cache
from pages.ui.state.links.codecs import SWITCH, one_of, real, several, whole
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.points import CURVES, chosen_curve, chosen_x, current_points, x_options
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import workspace
from pages.ui.widgets import choose_points, controls, take_home

LAMBDA = real(1e-300, 1e300, "a λ above 0, such as 1000 or 1e-6")
_HIGH_DEGREE = 15
_OVERFITTED: dict[str, Any] = {"reg_on": "powers", "curve": "cosine", "noise": 0.25, "size": 20}


@in_link
@dataclass(frozen=True)
class PenaltyChoices:
    PAGES: ClassVar = ("regularisation",)

    reg_view: str = tab("weights", "zeros", "descent", "rows", "code")
    reg_penalty: str = parameter(one_of(*PENALTIES), "ridge")
    reg_lambda: float | None = parameter(LAMBDA, of_the_table=True)  # None is the best
    reg_on: str | None = parameter(one_of("features", "powers"))
    reg_degree: int | None = parameter(whole(1, MAX_DEGREE))
    reg_centre: bool = parameter(SWITCH, False)
    reg_pair: tuple[int, int] | None = parameter(several(whole(1, MAX_FEATURES), 2, 2, repeats=True), of_the_table=True)


@dataclass(frozen=True)
class PenalisedProblem:
    scaled: ScaledProblem
    context: str
    caption: str  # for the chart of the fit
    cached: Cache


def opening(visit: Visit) -> dict[str, Any]:
    """Until the visitor chooses: their own features if they brought a file, and else a fit that needs a penalty."""
    if visit.settings["reg_on"]:
        return {}
    return _OVERFITTED if visit.shared.data in SAMPLES else {"reg_on": "features"}


def as_shown(visit: Visit) -> Visit:
    """A copy to read from, with the opening choices filled in."""
    return replace(visit, settings=visit.settings.changed(**opening(visit)))


def change_problem(**changes: Any) -> None:
    """A λ means something else for another problem or penalty, so it goes back to the best."""
    visit = current_visit()
    visit.edit(**opening(visit) | {"reg_lambda": None} | changes)


def current_problem(shown: Visit) -> PenalisedProblem:
    choices, scaling = shown.settings.part(PenaltyChoices), shown.shared.scaling
    if choices.reg_on == "features":
        work = workspace()
        left_out = cloud_note(min(work.problem.m, MOST_MOVING_ROWS), work.problem.m)
        caption = f"Each dot is one row: its real value, and what the model predicts. {left_out}"
        return PenalisedProblem(work.scaled, work.context_without_start, caption, work.cached)
    points = current_points(shown)
    powers = points.degrees.powers(choices.reg_degree or min(_HIGH_DEGREE, points.degrees.most), choices.reg_centre)
    caption = f"The dots are the data. Both curves are polynomials of degree {powers.n}. "
    context = points.context(scaling, choices.reg_centre)
    return PenalisedProblem(powers.scaled(scaling), context, caption + points.left_out, points.cached)


def ask(shown: Visit) -> None:
    """For a row of controls."""
    choices, columns = shown.settings.part(PenaltyChoices), x_options(shown)
    options = {"features:": "My table's features"}
    options |= {f"curve:{key}": f"Example points near {name}" for key, name in CURVES.items()}
    options |= {f"x:{key}": f"Powers of {name}" for key, name in columns.items()}

    def choose(option: str) -> None:
        kind, key = option.split(":")
        if kind == "features":
            current_visit().edit(reg_on="features", reg_lambda=None, reg_pair=None)
        else:
            change_problem(**{"reg_on": "powers", "reg_pair": None, "curve": None, kind: key})

    if choices.reg_on == "features":
        chosen = "features:"
    elif curve := chosen_curve(shown):
        chosen = f"curve:{curve}"
    else:
        chosen = f"x:{chosen_x(shown)}"
    controls.menu("Data to fit", "reg_on", options, chosen, change=choose, width=240)


def ask_about_powers(shown: Visit, penalised: PenalisedProblem | None) -> None:
    """For a row of controls."""
    settings = shown.settings
    if settings["reg_on"] == "powers":
        degree = penalised.scaled.problem.n if penalised else settings["reg_degree"] or _HIGH_DEGREE
        st.number_input("Degree", 1, MAX_DEGREE, width=125, **_bound("reg_degree", degree))
        if chosen_curve(shown):
            choose_points.ask_about_curve(lambda name: _bound(name, settings[name]))
        st.toggle("Centre x first", **_bound("reg_centre", settings["reg_centre"]))


def changed_options(shown: Visit) -> list[str]:
    """The settings of `ask_about_powers` that differ from the page's opening view."""
    settings, usual = shown.settings, _OVERFITTED | {"reg_degree": _HIGH_DEGREE, "reg_centre": False}
    names = ["reg_degree", "reg_centre", *(("noise", "size") if chosen_curve(shown) else ())]
    return [name for name in names if settings["reg_on"] == "powers" and settings[name] != usual[name]]


def code_lines(shown: Visit, penalised: PenalisedProblem) -> list[str]:
    """Makes `scaled`."""
    if shown.settings["reg_on"] == "features":
        return take_home.scaled_lines(workspace())
    centred = ", centred=True" if shown.settings["reg_centre"] else ""
    powers = f"degrees.powers({penalised.scaled.problem.n}{centred})"
    return [*choose_points.code_lines(shown), f"scaled = {powers}.scaled({shown.shared.scaling!r})"]


def _bound(name: str, value: object) -> Any:
    return controls.bound(name, value, lambda new: change_problem(**{name: new}))
