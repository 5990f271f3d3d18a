"""What is in my table, and what will the model use?"""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from linreg import InputError, Problem, charts
from linreg.charts.motion import MOST_CORRELATED, MOST_HISTOGRAMS
from linreg.features import drawn_rows, summarise
from linreg.fit import explain_correlation, explain_dependence
from linreg.reading import kind_of, with_columns
from linreg.samples import SAMPLES
from linreg.words import counted, number
from pages import main
from pages.ui.server.cache import Cache
from pages.ui.state.dataset import Columns
from pages.ui.state.links.parameters import in_link, tab
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import Workspace, workspace
from pages.ui.views import engineering
from pages.ui.widgets import controls, reading, take_home, text
from pages.ui.widgets.chart import show

FOCUS = ("feature-and-target", "column")
_SUBJECT = "The data: features and target"
_MISSING_RULES = {"drop": "Leave the row out", "mean": "Fill the gap with the column's mean"}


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
    options = {key: name for key, name in columns.names.items() if name != target}
    work = None
    try:
        work = workspace()
        finding = work.cached(explain_correlation, work.problem, options.get(shared.column or ""))
        text.lead_with(_SUBJECT, finding, work.table_context)
    except InputError as error:  # the table is still worth seeing, and is where the remedy lies
        text.headline(_SUBJECT, "No model can be fitted with these choices.", context=dataset.title)
        text.notice(str(error), "error")
    with st.container():
        if dataset.is_sample:
            text.note(SAMPLES[shared.data].about)
        else:
            reading.show(visit)

    cached = work.cached if work else Cache(1)
    chosen = shared.column if shared.column in options else first_column(work, list(options))
    chart = cached(charts.scatter.spec, columns.table, options[chosen], target, columns.derived)
    binned = charts.cloud_note(len(cached(drawn_rows, len(columns.frame))), len(columns.frame))
    caption = f"Each point is one row of the data. The vertical axis is the target: what the model predicts. {binned}"
    show(chart, "feature-and-target", caption, 320)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.menu("Try another column", "column", options, chosen, width=280)
        if shared.missing == "mean" or work is None or len(work.problem.rows.dropped):
            controls.menu("If a row has a missing value", "missing", _MISSING_RULES, width=280)
        for sentence in cached(awkward_columns, work.problem) if work else ():
            text.notice(sentence)

    controls.tabs(
        "data_view",
        {
            "statistics": ("Columns", partial(statistics, cached, columns, work)),
            "table": ("Rows", partial(rows, columns, target)),
            "distributions": ("Histograms", partial(distributions, cached, columns, options[chosen])),
            "correlations": ("Correlations", partial(correlations, work)),
            "engineer": ("Add a feature", partial(engineering.show, visit)),
            "code": (take_home.TAB, partial(code, columns, options[chosen], target)),
        },
    )


def first_column(work: Workspace | None, options: list[str]) -> str:
    """The column that the leading sentence names, if it names one."""
    if work and (named := work.cached(explain_correlation, work.problem).feature):
        return next(work.columns.keys[feature.column] for feature in work.recipe.features if named in feature.names)
    return options[0]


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
            return f"feature, compared with '{baselines[name]}'" if name in baselines else "feature"
        return f"not used: {reasons[name]}" if name in reasons else "not used"

    cells = cached.with_spinner("Summing up the columns…", every_summary, columns)
    lines = [[name, use(key, name), *cells[name]] for key, name in columns.names.items()]
    footnote = f"These figures cover all {counted(len(columns.frame), 'row')}."
    footnote += " Standard deviations divide by the number of values, not by one less."
    if baselines:
        footnote += " Text is turned into numbers: each category but the commonest gets its own column of 0s and 1s."
    if columns.of_kind("date"):
        footnote += " A date is turned into the number of days since the earliest one."
    header = ["Column", "Used as", "Type", "Missing", "Mean", "Standard deviation", "Min", "Max"]
    text.table(header, lines, words=(0, 1, 2), footnote=footnote)


def every_summary(columns: Columns) -> dict[str, list[str]]:
    cells = {}
    for name, values in columns.frame.items():
        kind = f"text, {counted(values.nunique(), 'value')}" if kind_of(values) == "text" else kind_of(values)
        printed = [f"{each:%Y-%m-%d}" if isinstance(each, pd.Timestamp) else number(each) for each in summarise(values)]
        cells[name] = [kind, f"{values.isna().sum():,}", *printed]
    return cells


def rows(columns: Columns, target: str) -> None:
    """The target comes first, so that it is in view however wide the table is."""
    text.first_rows(with_columns(columns.frame[[target]], dict(columns.frame.items())))


def distributions(cached: Cache, columns: Columns, chosen: str) -> None:
    names = list(columns.names.values())
    first = names.index(chosen) // MOST_HISTOGRAMS * MOST_HISTOGRAMS
    shown = tuple(names[first : first + MOST_HISTOGRAMS])
    chart = cached(charts.histograms.spec, columns.table, shown, columns.derived)
    show(chart, "distributions", "Each histogram shows one column. The taller a bar, the more rows have its values.")
    if len(shown) < len(names):
        text.note(f"Columns {first + 1} to {first + len(shown)} of {len(names):,}. Choose another above for more.")


def correlations(work: Workspace | None) -> None:
    if work is None:
        text.notice("Choose a target and features that can be fitted, and their correlations will be shown here.")
        return
    caption = "Two columns rise together if their square is blue. If it is orange, one falls as the other rises."
    show(work.cached(charts.correlations.spec, work.problem), "correlations", caption)
    if len(work.problem.varying) > MOST_CORRELATED:
        text.note(f"Only the {MOST_CORRELATED} features that correlate most with the target are shown.")


def code(columns: Columns, column: str, target: str) -> None:
    derived = ", derived" if columns.derived else ""
    take_home.show(
        *take_home.problem_lines(),
        "print(linreg.explain(problem))",
        f"charts.scatter(table, {column!r}, {target!r}{derived})",
    )


if __name__ == "__main__":
    main()
