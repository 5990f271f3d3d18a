"""Where do I start?"""

from html import escape

import streamlit as st

from pages import main
from pages.ui.state import address
from pages.ui.state.lessons import PATH
from pages.ui.state.visit import Visit, current_visit
from pages.ui.widgets import text


def sidebar(visit: Visit) -> tuple[str, ...]:
    return ()


def render() -> None:
    visit = current_visit()
    text.headline(
        "Lessons",
        f"Learn how gradient descent fits a model, in {len(PATH)} short lessons.",
        "Each lesson asks for your guess, and then shows what happens. If you are new to this, start with lesson 1.",
    )
    steps = "".join(
        f'<li><a class="lr-link" href="{escape(address.of_lesson(visit, lesson))}">'
        f"<strong>{escape(lesson.title)}</strong><span>{escape(lesson.topic)}</span></a></li>"
        for lesson in PATH
    )
    st.html(f'<ol class="lr-path">{steps}</ol>')


if __name__ == "__main__":
    main()
