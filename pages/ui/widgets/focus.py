"""The focused view of a lesson or an embedded page, which shows only the parts that are named for it.

A part is named by its key: a chart's name, a slider's "<setting>-slider", a control's setting, or a container's key.
"""

from collections.abc import Sequence

import streamlit as st

from pages.ui.state import choosing, teaching
from pages.ui.state.visit import Visit
from pages.ui.widgets import text

_STYLES = text.stylesheet("focus.css")


def parts_to_show(visit: Visit, of_page: Sequence[str]) -> Sequence[str]:
    """Empty for the whole page, which is also shown while it needs a file or an answer, or has left its lesson."""
    if visit.settings["whole_page"] or visit.awaits_upload or choosing.open_questions(visit):
        return ()
    view = teaching.lesson_view(visit.settings)
    if view and view.page == visit.page:
        return view.parts if teaching.is_as_the_lesson_set_it(visit, view) else ()
    return ("headline", *of_page) if of_page and st.context.is_embedded else ()


def hide_all_but(parts: Sequence[str]) -> None:
    if parts:
        styles = _STYLES.replace(".NAMED", ", ".join(map(selector_of, parts)))
        st.html(f'<div class="lr-focus">{styles}</div>')


def selector_of(part: str) -> str:
    """A menu's key goes on after its setting's name: see `controls.bound`."""
    return ".lr-lead" if part == "headline" else f'.st-key-{part}, [class*="st-key-{part}-of-"]'
