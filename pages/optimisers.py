"""Would momentum, Adam or mini-batches do better here?"""

from dataclasses import fields
from functools import partial

import streamlit as st

from linreg import InputError
from linreg.charts.motion import COSTS
from pages import main
from pages.ui.state.slider_rate import RateSlider
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import workspace
from pages.ui.views.optimisers import momentum_map, noise, one_optimiser, race, tabs
from pages.ui.views.optimisers.choices import OptimiserChoices, row, segments
from pages.ui.widgets import controls, take_home, text

FOCUS = (race.CHART, "race-player", COSTS, "opt_rate-slider", momentum_map.CHART, noise.CHART, "noise_batch")
RATE_SLIDER = RateSlider("opt_rate", one_optimiser.setup_of)

_VIEWS = {"race": race, "rates": one_optimiser, "map": momentum_map, "noise": noise}


def render() -> None:
    work, choices = workspace(), current_visit().settings.part(OptimiserChoices)
    view = _VIEWS[choices.opt_view]
    segments("View", "opt_view", {key: each.LABEL for key, each in _VIEWS.items()})

    result = None
    with st.container():
        try:
            result = view.work_out(work, choices)
            text.lead_with(view.SUBJECT, result.finding, work.context)
            result.draw()
        except InputError as error:  # too much work; the way out is in the controls, so they are still drawn
            text.notice(str(error), "error")
    with row():
        view.main_controls(work, choices)
        if result:
            result.buttons()
        controls.start_from_zero(work)
    controls.show_mistyped(*(each.name for each in fields(OptimiserChoices)))
    if view.MORE_OPTIONS:
        with controls.more_options(*view.MORE_OPTIONS), row():
            view.more_options(work, choices)
    if result:
        controls.tabs(
            "opt_tab",
            {
                "runs": ("Results", partial(tabs.results, result)),
                "rules": ("How each one steps", partial(tabs.rules, result)),
                "path": ("Contours", partial(tabs.contours, work, result)),
                "code": (take_home.TAB, partial(tabs.take_it_home, work, result)),
            },
        )


if __name__ == "__main__":
    main()
