"""Words and tables on a page. Everything here is escaped, so users' names and cells can go anywhere in it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path
from typing import Any, Literal

import pandas as pd
import streamlit as st

from linreg import Finding, InputError
from linreg.words import counted, listed, unique_names
from pages.ui.menu import HOME
from pages.ui.state import address
from pages.ui.state.lessons import PATH
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import workspace
from pages.ui.widgets import glossary

_MOST_PLAIN_ROWS = 40  # a longer table scrolls in a grid, which draws only what is in view
_MOST_CELLS, _MOST_COLUMNS = 20_000, 600  # of a table, sent to the browser


class Html(str):
    """Markup that is already safe."""


def stylesheet(name: str) -> str:
    """A file of this folder as a style element, without its comments."""
    rules = re.sub(r"/\*.*?\*/", "", Path(__file__).parent.joinpath(name).read_text(encoding="utf-8"), flags=re.DOTALL)
    return f"<style>{' '.join(rules.split())}</style>"


def is_withheld() -> bool:
    """If so, a page draws its pictures, controls and errors, but no findings, tables, remedies or tabs."""
    return current_visit().withholds


def explained(words: str) -> Html:
    """The words, with each glossary term marked unless this page has already explained it."""
    if isinstance(words, Html):
        return words
    visit = current_visit()
    own_names: list[str] = []
    with suppress(InputError):  # there is no table yet
        own_names = [visit.dataset.title, *visit.dataset.names.values()]
    return Html(glossary.marked(words, visit.explained, own_names))


def headline(subject: str, finding: str, detail: str = "", context: str = "") -> None:
    """What the page is about, which data it is on (`context`), and the finding with its detail."""
    visit = current_visit()
    about = f"<strong>{explained(subject)}</strong>"
    words = "" if is_withheld() else f"<h1>{explained(finding)}</h1><p>{explained(detail)}</p>"
    about += f" <span>{explained(context)}</span>"  # last, as a narrow frame cuts it short
    header = f'<header class="lr-lead"><p class="lr-subject">{about}</p>{words}</header>'
    if offer := _offer_of_rows(visit):
        with st.container(horizontal=True, key="headline"):
            st.html(header)
            st.button(**offer)
    else:
        st.html(_invitation(visit) + header)


def _invitation(visit: Visit) -> str:
    """A link to the lessons, on the first page, unless the visitor has an upload, a lesson or a teacher's link."""
    is_busy = visit.upload or any(visit.settings[name] for name in ("lesson", "question", "hide", "present"))
    if visit.page != HOME or is_busy:
        return ""
    start = f'<a class="lr-link" href="{address.of_lesson(visit, PATH[0])}">Start the lessons</a>'
    return f'<p class="lr-note lr-invitation">New to gradient descent? {start}</p>'


def _offer_of_rows(visit: Visit) -> dict[str, Any] | None:
    """A button's arguments, if dropping one feature would bring back rows that its gaps leave out."""
    with suppress(InputError):  # no fit, so no rows left out
        if "features" in visit.sidebar and (work := workspace()).without_costliest:
            gaps = work.problem.rows.costliest
            assert gaps
            label = f"Drop {literal_label(listed([gaps.column]))} to regain {counted(gaps.regained, 'row')}"
            return {"label": label, "on_click": partial(visit.edit, features=work.without_costliest)}
    return None


def lead_with(subject: str, finding: Finding, context: str = "") -> None:
    headline(subject, finding.lead, finding.detail, context)


def notice(message: str, kind: Literal["info", "warning", "error"] = "info") -> None:
    if is_withheld() and kind != "error":
        return
    st.html(f'<p class="lr-notice lr-{kind}" role="{"status" if kind == "info" else "alert"}">{escape(message)}</p>')


def paragraph(words: str) -> None:
    if not is_withheld():
        st.html(f'<p class="lr-text">{explained(words)}</p>')


def invite(task: str) -> None:
    """The one thing to try on a page where no slider or button says so itself."""
    st.html(f'<p class="lr-text"><strong>Try it:</strong> {explained(task)}</p>')


def note(words: str) -> None:
    if words and not is_withheld():
        st.html(f'<p class="lr-note">{explained(words)}</p>')


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    words: Sequence[int] = (0,),
    footnote: str = "",
    keep: int | None = None,
) -> None:
    """Columns are aligned as numbers, except those in `words`. The column `keep` stays in view on a narrow screen."""
    if is_withheld():
        return
    body = list(rows)
    has_markup = any(isinstance(cell, Html) for row in body for cell in row)
    if len(body) > _MOST_PLAIN_ROWS and not has_markup:
        frame = pd.DataFrame(body, columns=unique_names(header))
        pinned = {} if keep is None else {frame.columns[keep]: st.column_config.Column(pinned=True)}
        st.dataframe(frame, hide_index=True, column_config=pinned)
        note(footnote)
        return

    looks = [("lr-words" if at in words else "") + (" lr-kept" if at == keep else "") for at in range(len(header))]

    def line(tag: str, cells: Iterable[str]) -> str:
        return "".join(f'<{tag} class="{look}">{_safe(cell)}</{tag}>' for look, cell in zip(looks, cells, strict=True))

    lines = "".join(f"<tr>{line('td', row)}</tr>" for row in body)
    st.html(
        f'<div class="lr-table" tabindex="0"><table><thead><tr>{line("th", map(explained, header))}</tr></thead>'
        f'<tbody>{lines}</tbody></table></div><p class="lr-note">{explained(footnote)}</p>'
    )


def swatch(colour: str, words: str) -> Html:
    return Html(f'<span class="lr-swatch" style="background:{colour}"></span>{escape(words)}')


def badge(words: str, kind: str) -> Html:
    return Html(f'<span class="lr-badge lr-{kind}">{escape(words)}</span>')


def following(index: int, words: str) -> Html:
    """Words that a slider replaces, while it is dragged, with its frame's cell of this number."""
    return Html(f'<span data-follows="{index}" data-text="{escape(words)}">{escape(words)}</span>')


def link(label: str, page: str, /, **changes: Any) -> Html:
    """A cell, paragraph or note that opens `page` in this visit, with these settings changed."""
    settings = current_visit().settings
    if any(changes.get(name, settings[name]) != settings[name] for name in ("data", "target", "features", "scaling")):
        settings = settings.changed(start=None)  # its w and b would be another line there
    target = address.relative(page, settings.changed(**changes))
    return Html(f'<a class="lr-link" href="{escape(target)}">{escape(label)}</a>')


def literal_label(name: str) -> str:
    """A name for a widget's label, which is Markdown: only a code span is shown as written."""
    fence = "`" * (max(map(len, re.findall("`+", name)), default=0) + 1)
    return f"{fence} {name} {fence}"


def _safe(cell: str) -> str:
    return cell if isinstance(cell, Html) else escape(cell)


def first_rows(frame: pd.DataFrame) -> None:
    """As much of a table as is quick to send, with rows counted from 1."""
    head = frame.iloc[: min(5000, max(1, _MOST_CELLS // frame.shape[1])), :_MOST_COLUMNS].copy()
    for name in head.select_dtypes(exclude=["number", "datetime"]):
        head[name] = head[name].astype("str").str.slice(0, 400)
    head.index = pd.RangeIndex(1, len(head) + 1)
    plain = {name: st.column_config.NumberColumn(format="%.10g") for name in head.select_dtypes("number")}
    st.dataframe(head, column_config=plain, placeholder="")
    if head.shape != frame.shape:
        note(f"The first {len(head):,} of {len(frame):,} rows, and {head.shape[1]:,} of {frame.shape[1]:,} columns.")
