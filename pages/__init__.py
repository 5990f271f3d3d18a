"""The navigation. Each page calls `main` too, because a fresh server runs a deep link's file in place of app.py.

A page's file has `render()`. It may also have `sidebar(visit)`, which names the sidebar's choices that act on it,
`FIRST_VIEW`, the settings for its address with no parameters at all, and `FOCUS`, the keys of the picture and the
control that it shows when it is embedded. A page with a slider for the learning rate declares it as `RATE_SLIDER`.
"""

from collections.abc import Collection
from contextlib import suppress
from importlib import import_module
from types import ModuleType

import streamlit as st

from linreg import InputError
from pages.ui.menu import HOME, MENU, TITLES
from pages.ui.server import connection, run_order, startup
from pages.ui.state import choosing, rerun
from pages.ui.state.teaching import hides_the_finding
from pages.ui.state.visit import Visit, current_visit
from pages.ui.widgets import assets, cards, focus, notices, reading, sidebar, text


@run_order.after_earlier_runs()
def main() -> None:
    startup.hide_tracebacks()
    # Importing a page declares its parameters.
    chosen = st.navigation({group: [_page(name) for name in names] for group, names in MENU.items()}, position="top")
    startup.prepare_the_process()
    visit, name = current_visit(), chosen.url_path or HOME
    has_edited = visit.edited
    rerun.begin(visit, name, getattr(_module(name), "FIRST_VIEW", {}), getattr(_module(name), "RATE_SLIDER", None))
    st.set_page_config(page_title=f"{chosen.title} · linreg", page_icon="📉", layout="wide")
    visit.sidebar = _sidebar_choices(visit)
    visit.focus = focus.parts_to_show(visit, getattr(_module(name), "FOCUS", ()))
    visit.explained, visit.withholds = set(), False

    with st.container(key="unseen"):
        connection.watch((visit.page, visit.settings), visit.forget_files)
        assets.load(visit.arrived, has_edited)
        focus.hide_all_but(visit.focus)
    notices.show(visit)
    if visit.settings["present"] and not visit.awaits_upload:  # which needs the sidebar
        cards.start_presenting(visit)
    elif not visit.focus:
        with st.sidebar:
            sidebar.show(visit)
    cards.show(visit)
    try:
        if questions := choosing.open_questions(visit):
            reading.ask_first(visit, questions[0])
        else:
            visit.withholds = hides_the_finding(visit)  # only now, so that what stands around the page is whole
            chosen.run()
    except InputError as error:
        text.notice(str(error), "error")
    connection.replay_early_edits()


def _module(name: str) -> ModuleType:
    return import_module(f"pages.{name}")


def _page(name: str) -> st.Page:
    return st.Page(_module(name).render, title=TITLES[name], url_path=name, default=name == HOME)


def _sidebar_choices(visit: Visit) -> Collection[str]:
    module = _module(visit.page)
    with suppress(InputError):  # the way out of an error may be any of them
        if hasattr(module, "sidebar"):
            return module.sidebar(visit)
    return sidebar.CHOICES
