"""The few lines of Python that give what a page shows."""

from collections.abc import Callable, Sequence
from dataclasses import fields

import plotly.graph_objects as go
import streamlit as st

from linreg import Problem, ReadOptions, Run, ScaledProblem, export
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace
from pages.ui.widgets import controls, downloads, text

TAB = "Take it home"
_TOOLBAR = {"modeBarButtons": [["toImage"]], "displaylogo": False}  # Plotly's own has links to its website


def show(*lines: str) -> None:
    """Users' names must be written with `repr`, so that they stay text."""
    st.code("\n".join(["import linreg", "from linreg import charts", "", *lines]), wrap_lines=True)
    text.note("Paste this into a notebook. It prints the sentence at the top of the page, and draws its chart.")
    how_to_install()


def how_to_install() -> None:
    """Goes wherever a page says `import linreg`."""
    text.note(
        "To install linreg, get a copy of this app's source folder and run “pip install .” inside it. In Colab, upload "
        "the folder and run “%pip install ./folder”, with its name. It installs under the name linreg-lab, and is not "
        "on PyPI: “pip install linreg” would give you someone else's package."
    )


def offer_slider_file(file_name: str, build: Callable[[], go.Figure], holds_rows: bool = True) -> None:
    """The figure that `charts.live` builds, as one HTML file. `holds_rows` says if it draws rows of the table."""
    if holds_rows and not current_visit().dataset.is_sample:
        text.notice("The HTML file holds rows of your table. Anyone who gets the file can read them.", "warning")
    controls.download("This view with its slider (HTML)", file_name, lambda: build().to_html(_TOOLBAR).encode())


def table_line() -> str:
    visit = current_visit()
    if visit.dataset.is_sample:
        return f"table = linreg.sample({visit.shared.data!r})"
    options = visit.dataset.options
    given = {each.name: getattr(options, each.name) for each in fields(options)}
    changed = [f"{name}={value!r}" for name, value in given.items() if value != getattr(ReadOptions(), name)]
    overrides = f", linreg.ReadOptions({', '.join(changed)})" if changed else ""
    return f"table = linreg.read_table({visit.dataset.title!r}{overrides})"


def problem_lines(features: Sequence[str] | None = None, missing: str | None = None) -> list[str]:
    """Makes `problem`, with the sidebar's features and rule for gaps unless others are given."""
    visit = current_visit()
    shared, columns = visit.shared, visit.dataset.columns(visit.shared.derived)
    features = features or [columns.names[key] for key in shared.features or ()]
    arguments = ["table", repr(visit.dataset.target(shared)), repr(list(features))]
    if (missing or shared.missing) != "drop":
        arguments.append(f"missing={shared.missing!r}")
    lines = [table_line()]
    if columns.derived:
        lines.append(f"derived = [{', '.join(f'linreg.{column!r}' for column in columns.derived)}]")
        arguments.append("derived=derived")
    return [*lines, f"problem = linreg.Problem.from_table({', '.join(arguments)})"]


def scaled_lines(work: Workspace) -> list[str]:
    """Makes `problem` and `scaled`."""
    return [*problem_lines(), f"scaled = problem.scaled({work.shared.scaling!r})"]


def sweep_call(work: Workspace, alphas: Sequence[float]) -> str:
    start = f", start={work.start!r}" if work.start else ""
    return f"linreg.sweep(scaled, {list(alphas)!r}, {work.shared.iters:_}{start})"


def offer_script(file_name: str, problem: Problem, runs: Sequence[Run]) -> None:
    downloads.of_table("NumPy script and table", file_name, lambda: export.script_zip(problem, runs), _cells(problem))


def offer_scaled_table(problem: Problem, scaled: ScaledProblem) -> None:
    downloads.of_table("Scaled table", "linreg-scaled.csv", lambda: export.scaled_csv(problem, scaled), _cells(problem))


def _cells(problem: Problem) -> int:
    return problem.X.size + problem.m
