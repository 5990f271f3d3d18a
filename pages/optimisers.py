"""Would momentum, Adam or mini-batches do better here?"""

from dataclasses import fields
from functools import partial

import streamlit as st

from linreg import InputError
from pages import main
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import workspace
from pages.ui.views.optimisers import noise, pairs, race, rates
from pages.ui.views.optimisers.choices import Choices, segments
from pages.ui.views.optimisers.shown import code_tab, runs_tab
from pages.ui.widgets import controls, take_home, text

_VIEWS = {
    "race": ("The race", race),
    "rates": ("One optimiser", rates),
    "map": ("α and β", pairs),
    "noise": ("Noise", noise),
}


def render() -> None:
    work, choices = workspace(), current_visit().settings.part(Choices)
    segments("View", "opt_view", {key: label for key, (label, _) in _VIEWS.items()})
    _, view = _VIEWS[choices.opt_view]

    shown = None
    with st.container():
        try:
            shown = view.build(work, choices)
        except InputError as error:  # past a cap; the way out is in the boxes, so they are still drawn
            text.notice(str(error), "error")
    with st.container():
        if shown:
            text.lead_with(work.context, shown.finding)
            shown.draw()
    view.boxes(work, choices)
    controls.show_mistyped(*(each.name for each in fields(Choices)))
    if shown:
        tabs = {
            "runs": ("Runs and rules", partial(runs_tab, shown)),
            "code": (take_home.TAB, partial(code_tab, work, shown)),
        }
        controls.tabs("opt_tab", tabs)


if __name__ == "__main__":
    main()
