"""What is in my table, and what will the model use?"""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from linreg import InputError, Problem, charts
from linreg.features import drawn_rows, summarise
from linreg.fit import explain_correlation, explain_dependence
from linreg.samples import SAMPLES
from linreg.words import counted, number
from pages import main
from pages.ui.state.dataset import Columns
from pages.ui.state.links.parameters import in_link, tab
from pages.ui.state.memo import Cache
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import Workspace, workspace
from pages.ui.views import engineering
from pages.ui.widgets import controls, reading, take_home, text
from pages.ui.widgets.chart import show

_MISSING_RULES = {"drop": "Leave the row out", "mean": "Fill features with their mean"}


@in_link
@dataclass(frozen=True)
class DataChoices:
    data_view: str = tab("statistics", "table", "distributions", "correlations", "engineer", "code")


def sidebar(visit: Visit) -> tuple[str, ...]:
    return "data", "target", "features"


def render() -> None:
    visit = current_visit()
    shared, dataset = visit.shared, visit.dataset
    columns, target = dataset.columns(shared.derived), dataset.target(shared)
    work = None
    try:
        work = workspace()
        about = SAMPLES[shared.data].about if dataset.is_sample else ""
        text.headline(work.table_context, str(work.cached(explain_correlation, work.problem)), about)
    except InputError as error:  # the table is still worth seeing, and is where the remedy lies
        text.headline(dataset.title, "These choices give no fit.", str(error))
    if not dataset.is_sample:
        with st.container():
            reading.show(visit)

    cached = work.cached if work else Cache(1)
    options = {key: name for key, name in columns.names.items() if name != target}
    chosen = shared.column if shared.column in options else first_column(visit, work, list(options))
    chart = cached(charts.scatter.spec, columns.table, options[chosen], target, columns.derived)
    show(chart, "feature-and-target", "A column against the target", 360)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.menu("Column to plot", "column", options, chosen, width=280)
        if shared.missing == "mean" or work is None or len(work.problem.rows.dropped):
            controls.menu("Missing values", "missing", _MISSING_RULES, width=280)
        if binned := cached(binning_note, len(columns.frame)):
            text.note(binned)
        for sentence in cached(awkward_columns, work.problem) if work else ():
            text.notice(sentence)

    controls.tabs(
        "data_view",
        {
            "statistics": ("Statistics", partial(statistics, cached, columns, work)),
            "table": ("Table", partial(text.first_rows, columns.frame)),
            "distributions": ("Distributions", partial(distributions, cached, columns, options[chosen])),
            "correlations": ("Correlations", partial(correlations, work)),
            "engineer": ("Add a feature", partial(engineering.show, visit)),
            "code": (take_home.TAB, partial(code, columns, options[chosen], target)),
        },
    )


def first_column(visit: Visit, work: Workspace | None, options: list[str]) -> str:
    """The column that the leading sentence names, if it names one."""
    if work and (closest := work.cached(explain_correlation, work.problem).closest):
        return next(work.columns.keys[feature.column] for feature in work.recipe.features if closest in feature.names)
    return visit.dataset.closest(visit.shared, options)


def binning_note(rows: int) -> str:
    return charts.cloud_note(len(drawn_rows(rows)), rows)


def awkward_columns(problem: Problem) -> list[str]:
    dependence = explain_dependence(problem)
    return [*problem.findings, dependence.near_dependence] if dependence.nearly else problem.findings


def statistics(cached: Cache, columns: Columns, work: Workspace | None) -> None:
    shared, dataset = current_visit().shared, current_visit().dataset
    baselines = {each.column: each.levels[0] for each in work.recipe.features if each.levels} if work else {}
    reasons = dataset.choice(shared.target).left_out if work and shared.target in dataset.names else {}
    features = set(shared.features or ())

    def use(key: str, name: str) -> str:
        if key == shared.target:
            return "target"
        if key in features:
            return f"indicators, baseline '{baselines[name]}'" if name in baselines else "feature"
        return f"not used: {reasons[name]}" if name in reasons else "not used"

    cells = cached.in_turn("Summing up the columns…", every_summary, columns)
    rows = [[name, use(key, name), *cells[name]] for key, name in columns.names.items()]
    footnote = f"Over all {counted(len(columns.frame), 'row')}; the standard deviation divides by their number."
    if baselines:
        footnote += " A text column becomes a 0 or 1 indicator for each level but its baseline."
    if columns.of_kind("date"):
        footnote += " A date becomes elapsed days."
    header = ["Column", "Use", "Type", "Missing", "Mean", "Standard deviation", "Min", "Max"]
    text.table(header, rows, words=(0, 1, 2), footnote=footnote)


def every_summary(columns: Columns) -> dict[str, list[str]]:
    return {name: summary_cells(values) for name, values in columns.frame.items()}


def summary_cells(values: pd.Series) -> list[str]:
    summary = summarise(values)
    kind = summary.kind if summary.levels is None else f"text, {counted(summary.levels, 'level')}"
    figures = summary.mean, summary.std, summary.low, summary.high
    printed = [f"{figure:%Y-%m-%d}" if isinstance(figure, pd.Timestamp) else number(figure) for figure in figures]
    return [kind, f"{summary.missing:,}", *printed]


def distributions(cached: Cache, columns: Columns, chosen: str) -> None:
    names = list(columns.names.values())
    first = names.index(chosen) // charts.MOST_HISTOGRAMS * charts.MOST_HISTOGRAMS
    shown = tuple(names[first : first + charts.MOST_HISTOGRAMS])
    chart = cached(charts.histograms.spec, columns.table, shown, columns.derived)
    show(chart, "distributions", "A histogram of each column")
    if len(shown) < len(names):
        text.note(f"Columns {first + 1} to {first + len(shown)} of {len(names):,}. Plot another to see those near it.")


def correlations(work: Workspace | None) -> None:
    if work is None:
        text.notice("Correlations are between the features of a fit, so they need one.")
        return
    show(
        work.cached(charts.correlations.spec, work.problem), "correlations", "Correlations between features and target"
    )
    if len(work.problem.varying) > charts.MOST_CORRELATED:
        text.note(f"The {charts.MOST_CORRELATED} features closest to the target, of {len(work.problem.varying)}.")


def code(columns: Columns, column: str, target: str) -> None:
    derived = ", derived" if columns.derived else ""
    take_home.show(
        *take_home.problem_lines(),
        "print(linreg.explain(problem))",
        f"charts.scatter(table, {column!r}, {target!r}{derived})",
    )


if __name__ == "__main__":
    main()
