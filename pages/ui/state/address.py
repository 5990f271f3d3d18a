"""The settings in the address bar, and in links."""

import re
from urllib.parse import urlencode

import streamlit as st

from linreg.samples import SAMPLES
from pages.ui.menu import path_of
from pages.ui.state import teaching
from pages.ui.state.lessons import Lesson
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.settings import Settings, Shared, from_query, ignored, to_query
from pages.ui.state.uploads.upload import PREFIX
from pages.ui.state.visit import Visit

# What mail, advertising and social sites add to the links that pass through them.
_TRACKING = re.compile(
    r"(utm|mtm|pk|hsa|mc|gad|vero|oly)_.*|_(ga|gl|hsenc|hsmi)|__hs.*|.*clid|[gw]braid"
    r"|msclkid|igsh(id)?|srsltid|mkt_tok|li_fat_id|trk|ref|ref_src|si|usp|authuser",
    re.IGNORECASE,
)


def without_tracking(query: dict[str, str]) -> dict[str, str]:
    return {name: text for name, text in query.items() if not _TRACKING.fullmatch(name)}


def follow(visit: Visit, query: dict[str, str]) -> None:
    """Takes the settings from a link, a reload or Back. Settings that belong to other pages stay as they are."""
    linked, notices = from_query(without_tracking(query))
    linked = teaching.with_its_lesson(linked)
    data = linked.shared.data
    if data not in SAMPLES and not data.startswith(PREFIX):
        notices.append(ignored("data", f"'{data}' is not one of {', '.join(SAMPLES)}."))
        data = Shared.data
    if visit.settings["lesson"] is None:
        visit.before_lesson = visit.settings
    elif linked["lesson"] != visit.settings["lesson"]:  # a lesson's settings end with it
        visit.settings = visit.before_lesson
    visit.remember()
    earlier = visit.settings.on(data, visit.recall(data=data))
    unlinked = {name: earlier[name] for name, each in PARAMETERS.items() if not each.is_in_links_of(visit.page)}
    visit.settings, visit.notices = Settings({**unlinked, **linked.chosen, "data": data}), notices
    # Every control is told its value again, or one that the browser is still loading would report its default.
    visit.arrived, visit.news = True, None
    visit.mistyped.clear()
    visit.starts.pop(visit.settings.layout, None)  # a link's start is in the link's own units


def write(visit: Visit) -> None:
    query = to_query(visit.settings, visit.page)
    if query != visit.query:
        st.query_params.from_dict(query)
        visit.query = query


def query_of(page: str, settings: Settings) -> str:
    return urlencode(to_query(settings, page), safe=",:")


def relative(page: str, settings: Settings) -> str:
    """The address of `page` with these settings, as seen from any other page."""
    return f"./{path_of(page)}?{query_of(page, settings)}"


def of_lesson(visit: Visit, lesson: Lesson, guess: int | None = None) -> str:
    """A lesson's own address: that of its question, or of the outcome after this guess."""
    settings = visit.settings
    view = lesson.before if guess is None else lesson.after
    # The student's own work, such as a dragged line, goes with them from the question to the outcome.
    kept = ["present", *lesson.before.adjustable] if guess is not None else ["present"]
    query = {"lesson": lesson.key} | ({} if guess is None else {"guess": str(guess)})
    query |= {name: text for name, text in to_query(settings).items() if name in kept}
    return f"./{path_of(view.page)}?{urlencode(query, safe=',:')}"
