"""The top of the sidebar: Copy link, and what a teacher can add to the link."""

from html import escape

import streamlit as st

from pages.ui.state import address
from pages.ui.state.teaching import LONGEST_QUESTION, plain_question
from pages.ui.state.visit import Visit
from pages.ui.widgets import controls, link_table


def show(visit: Visit) -> None:
    # links.js does the copying. Only the browser knows the path that the app is served under.
    query = escape(address.query_of(visit.page, visit.settings))
    with st.container(horizontal=True):
        st.html(f'<button class="lr-button lr-copy" data-query="{query}" aria-live="polite">Copy link</button>')
        box = st.popover("For a class", key="for a class", on_change="rerun", width="stretch")
    if box.open:
        with box, st.container(width=320):
            _options(visit)


def _options(visit: Visit) -> None:
    question = controls.bound(
        "question", visit.settings["question"] or "", lambda typed: visit.edit(question=plain_question(typed))
    )
    st.text_input("Your question, shown above the page", max_chars=LONGEST_QUESTION, **question)
    controls.switch("Hide the finding until asked", "hide")
    link_table.choice(visit)
    st.html('<button class="lr-button lr-copy-frame" aria-live="polite">Copy HTML for a course page</button>')
    st.button("Present: large type, no sidebar", on_click=_present, args=(visit,), width="stretch")


def _present(visit: Visit) -> None:
    st.session_state["for a class"] = False
    visit.edit(present=True)
