"""What a lesson or a teacher adds to a view. All of it is in the link, so Back and a reload keep their meaning."""

import unicodedata
from dataclasses import dataclass, fields
from functools import cache
from urllib.parse import parse_qsl

from linreg import InputError
from pages.ui.state import choosing
from pages.ui.state.dataset import sample
from pages.ui.state.lessons import LESSONS, View
from pages.ui.state.links.codecs import SWITCH, Codec, one_of, whole
from pages.ui.state.links.parameters import PARAMETERS, in_link, parameter
from pages.ui.state.settings import Settings, from_query
from pages.ui.state.visit import Visit

LONGEST_QUESTION = 300
NO_GUESS = 0  # the outcome was asked for without one
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def plain_question(typed: str) -> str | None:
    """The question on one line, without control characters or marks that change the direction of text."""
    question = "".join(
        letter
        for letter in " ".join(typed.split())
        if unicodedata.category(letter) not in ("Cc", "Cs")
        and unicodedata.bidirectional(letter) not in _DIRECTION_MARKS
    ).strip()
    if len(question) > LONGEST_QUESTION:
        raise InputError(f"A question may have {LONGEST_QUESTION} characters, and this has {len(question):,}.")
    return question or None


@in_link
@dataclass(frozen=True)
class Teaching:
    lesson: str | None = parameter(one_of(*LESSONS))
    guess: int | None = parameter(whole(NO_GUESS, 3))  # None until the lesson's question is answered
    question: str | None = parameter(Codec(plain_question))
    hide: bool = parameter(SWITCH, False)
    whole_page: bool = parameter(SWITCH, False)  # in place of the focused view
    present: bool = parameter(SWITCH, False)


_TEACHING = tuple(each.name for each in fields(Teaching))


def lesson_view(settings: Settings) -> View | None:
    if settings["lesson"] is None:
        return None
    lesson = LESSONS[settings["lesson"]]
    return lesson.before if settings["guess"] is None else lesson.after


def with_its_lesson(linked: Settings) -> Settings:
    """Adds the lesson's settings to its short address. A full link has them already, unless it is older than some."""
    if (view := lesson_view(linked)) is None:
        return linked
    if "data" not in linked.chosen:
        return _settings_of(view).changed(**linked.chosen)
    is_older = linked.chosen.keys().isdisjoint(view.newer)
    return linked.changed(**{name: _settings_of(view)[name] for name in view.newer}) if is_older else linked


def is_as_the_lesson_set_it(visit: Visit, view: View) -> bool:
    """Apart from the open tab, and what the lesson asks the student to change."""
    if _settings_of(view)["data"] != visit.shared.data:  # perhaps because a host has taken that sample out
        return False
    intended, free = _resolved(view), (*_TEACHING, *view.adjustable)
    return all(
        visit.settings[name] == intended[name]
        for name, each in PARAMETERS.items()
        if each.is_in_links_of(view.page) and not each.is_tab and name not in free
    )


def hides_the_finding(visit: Visit) -> bool:
    settings, view = visit.settings, lesson_view(visit.settings)
    awaits_a_guess = view is not None and settings["guess"] is None and visit.page == view.page
    return awaits_a_guess or (settings["hide"] and visit.page != "lessons")


@cache
def _settings_of(view: View) -> Settings:
    settings, _ = from_query(dict(parse_qsl(view.query)))
    return settings


@cache
def _resolved(view: View) -> Settings:
    settings = _settings_of(view)
    settings, _ = choosing.resolved(sample(settings["data"]), settings)
    return settings
