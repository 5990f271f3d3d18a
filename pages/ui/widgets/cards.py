"""What stands above a page in a lesson, under a teacher's question, in a course page, or on a projector.

Each card is one piece of HTML whose buttons are links, which costs a rerun next to nothing.
"""

from html import escape

import streamlit as st

from pages.ui.state import address, teaching
from pages.ui.state.lessons import LESSONS, PATH, Lesson, View
from pages.ui.state.teaching import NO_GUESS
from pages.ui.state.visit import Visit
from pages.ui.widgets import text

_PRESENTING = text.stylesheet("presenting.css")


def show(visit: Visit) -> None:
    settings, shown = visit.settings, []
    if view := teaching.lesson_view(settings):
        shown.append(_lesson(visit, LESSONS[settings["lesson"]], view))
    if settings["question"] or settings["hide"]:
        shown.append(_question(visit))
    if visit.focus and not view:
        shown.append(f'<a class="lr-link lr-way-out" target="_blank" href="{escape(_here(visit))}">Whole page ↗</a>')
    if shown:
        st.html("".join(shown))


def start_presenting(visit: Visit) -> None:
    leave = _link("Stop presenting", _here(visit, present=False), "lr-button lr-presenting")
    st.html(_PRESENTING + leave)


def _lesson(visit: Visit, lesson: Lesson, view: View) -> str:
    guess, place = visit.settings["guess"], PATH.index(lesson)
    title = f"Lesson {place + 1} of {len(PATH)} · {escape(lesson.title)}"
    way_back = address.of_lesson(visit, lesson, guess)
    close = _link("Close", _here(visit, lesson=None, guess=None, whole_page=False))
    if visit.page != view.page:
        return _card(f"{title} · {_link('Back to the lesson', way_back)}", [close])

    ways = [close]
    if teaching.is_as_the_lesson_set_it(visit, view):
        ways.insert(
            0, _link("Whole page" if visit.focus else "Lesson only", _here(visit, whole_page=bool(visit.focus)))
        )
    else:
        restore = _link("Restore the lesson", way_back)
        title += f' <span class="lr-changed">These are not its settings. {restore}</span>'
    if place > 0:
        ways.append(_link("‹ Previous", address.of_lesson(visit, PATH[place - 1])))
    onward = "" if guess is None else "lr-onward"
    if lesson is PATH[-1]:
        ways.append(_link("All lessons", address.relative("lessons", visit.before_lesson), onward))
    else:
        ways.append(_link("Next ›", address.of_lesson(visit, PATH[place + 1]), onward))
    return _card(title, ways, _asked(visit, lesson) if guess is None else _answered(lesson, guess))


def _asked(visit: Visit, lesson: Lesson) -> str:
    guesses = [
        _link(words, address.of_lesson(visit, lesson, guess), "lr-button")
        for guess, words in enumerate(lesson.guesses, start=1)
    ]
    skip = _link("Just show me", address.of_lesson(visit, lesson, NO_GUESS))
    return (
        f"<p>{text.explained(lesson.introduction)}</p><h1>{text.explained(lesson.question)}</h1>"
        f'<p class="lr-guesses" role="group" aria-label="Your guess">{" ".join(guesses)} {skip}</p>'
    )


def _answered(lesson: Lesson, guess: int) -> str:
    verdict = ""
    if guess == lesson.correct:
        verdict = text.badge("Correct", "converged")
    elif guess != NO_GUESS:
        verdict = text.badge(f"You guessed “{lesson.guesses[guess - 1]}”", "unfinished")
    answer = f'<span class="lr-asked">{escape(lesson.question)}</span> {escape(lesson.guesses[lesson.correct - 1])}.'
    explanation = text.explained(lesson.explanation)
    return f"<h1>{answer} {verdict}</h1><p>{explanation} <span class='lr-task'>{text.explained(lesson.task)}</span></p>"


def _question(visit: Visit) -> str:
    question, is_hidden = visit.settings["question"], visit.settings["hide"]
    body = f'<p class="lr-question" dir="auto">{escape(question)}</p>' if question else ""
    title = "A question from this link's author, not from linreg" if question else "This link's author hid the finding"
    if is_hidden:
        return _card(title, [_link("Show the finding", _here(visit, hide=False), "lr-onward")], body)
    return _card(title, [_link("Close", _here(visit, question=None))], body)


def _card(title: str, ways: list[str], body: str = "") -> str:
    top = f'<div class="lr-card-top"><p>{title}</p><nav>{" ".join(ways)}</nav></div>'
    return f'<section class="lr-card">{top}{body}</section>'


def _here(visit: Visit, **changes: object) -> str:
    return address.relative(visit.page, visit.settings.changed(**changes))


def _link(label: str, target: str, look: str = "") -> str:
    return f'<a class="lr-link {look}" href="{escape(target)}">{escape(label)}</a>'
