"""The styles, the scripts and Plotly. They stay in the browser, so most runs need not send them."""

from functools import cache
from pathlib import Path

import streamlit as st

from pages.ui.widgets import chart, oversize, text

_STYLESHEETS = "styles.css", "motion/chart.css", "motion/motion.css"
_SCRIPTS = "keep_styles.js", "links.js", "glossary.js", "focus.js"


def load(has_arrived: bool, has_edited: bool) -> None:
    # A visitor's first edit shows that the page which holds them has been drawn.
    if has_arrived or has_edited:
        st.session_state["needs assets"] = has_arrived
    if st.session_state.get("needs assets", True):
        st.html(_markup(st.get_option("server.maxUploadSize")), unsafe_allow_javascript=True)
        chart.prepare()


@cache
def _markup(largest_file: int) -> str:
    styles = "".join(map(text.stylesheet, _STYLESHEETS)) + f"<style>{oversize.style(largest_file)}</style>"
    scripts = [Path(__file__).with_name(name).read_text(encoding="utf-8") for name in _SCRIPTS]
    return f'<div class="lr-styles" hidden>{styles}</div><script>{"".join(scripts)}{oversize.script()}</script>'
