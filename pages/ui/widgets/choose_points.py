"""Choosing the x that powers are taken of: a column of the table, or a teaching curve."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.ui.state.points import CURVES, PointChoices, chosen_curve, chosen_x, x_options
from pages.ui.state.visit import Visit
from pages.ui.widgets import controls, take_home

_TABLE = "table"


def ask(visit: Visit) -> None:
    """For a row of controls."""
    columns, curve = x_options(visit), chosen_curve(visit)
    sources = {_TABLE: "My table", **CURVES} if columns else CURVES

    def choose(source: str) -> None:
        visit.edit(curve=None if source == _TABLE else source)

    widget = controls.bound("curve", curve or _TABLE, choose, tuple(sources), argument="default")
    st.segmented_control("Points to fit", list(sources), format_func=sources.__getitem__, required=True, **widget)
    if not curve:
        controls.menu("Column for x", "x", columns, chosen_x(visit), width=220)


def ask_about_curve(bound: Callable[[str], Any]) -> None:
    """`bound` ties each slider to its setting."""
    st.slider("Noise", 0.0, 1.0, step=0.01, width=140, **bound("noise"))
    st.slider("Number of points", 5, 500, width=140, **bound("size"))


def code_lines(visit: Visit) -> list[str]:
    """Makes `degrees`."""
    if curve := chosen_curve(visit):
        choices = visit.settings.part(PointChoices)
        return [
            f"x, y = linreg.course.teaching_curve({CURVES[curve]!r}, size={choices.size}, noise={choices.noise})",
            "degrees = linreg.Degrees(x, y)",
        ]
    x = x_options(visit)[chosen_x(visit) or ""]
    return [*take_home.problem_lines([x], missing="drop"), "degrees = linreg.Degrees.of(problem)"]
