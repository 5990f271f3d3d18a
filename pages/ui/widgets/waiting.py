"""A spinner for work that can be slow even on a small table."""

from collections.abc import Callable

import streamlit as st

from pages.ui.state.memo import Arguments, Cache, T


def spinning(doing: str, cached: Cache, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """`cached.in_turn(doing, function, *arguments)`. A spinner starts a thread, so a known result gets none."""
    if cached.knows(function, *arguments):
        return cached(function, *arguments)
    with st.spinner(doing, show_time=True):
        return cached.in_turn(doing, function, *arguments)
