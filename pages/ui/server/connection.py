"""What happens when a visitor's connection drops: the visit resumes when it is back, or its files are freed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import streamlit as st

from pages.ui.server import memory, streamlit_internals


@dataclass
class _Session:
    id: str | None
    first_view: object  # the page and the settings that it began with
    forget_files: Callable[[], int]  # it returns their size in bytes
    connections: int = 0  # so far
    early_edits: list[Any] | None = field(default_factory=list)  # None once a run has finished


@dataclass(frozen=True)
class _Connection:
    session: _Session
    number: int  # among the session's connections


def watch(view: object, forget_files: Callable[[], int]) -> None:
    """To be called before any control is drawn. `view` is the page and its settings."""
    _rerun_on_reconnecting()
    if "session" not in st.session_state:
        st.session_state.session = _Session(streamlit_internals.session_id(), view, forget_files)
    session = st.session_state.session
    _connect(session)
    if session.early_edits is not None:
        # If the view has changed then an edit did get through, and the browser's other values would undo it.
        is_unchanged = view == session.first_view
        session.early_edits = (is_unchanged and streamlit_internals.values_sent_by_the_browser()) or []


def replay_early_edits() -> None:
    """Edits that were made while a forgotten visit was being rebuilt can only apply now that their controls exist."""
    session = st.session_state.session
    edits, session.early_edits = session.early_edits, None
    if edits:
        streamlit_internals.rerun_with(edits)


def kept_until_fetched(build: Callable[[], bytes], file_name: str, mime: str) -> Callable[[], bytes]:
    """Streamlit deletes a download that it built on demand once any two visitors' runs have ended.

    In a class that is sooner than a browser can fetch it.
    """
    context = streamlit_internals.run_context()

    def build_and_keep() -> bytes:
        data = build()
        streamlit_internals.keep_download(context, data, file_name, mime)
        return data

    return build_and_keep


@st.fragment(run_every=timedelta(days=1))
def _rerun_on_reconnecting() -> None:
    """A browser that reconnects reruns the app only if it has a timed fragment.

    If the server has forgotten the visit, that run rebuilds it from the address. Otherwise the visitor's next
    edit would meet no callback, and a page switch would send an empty address.
    """


def _wait_for_return(connection: _Connection) -> None:
    # Just short of the time for which a dropped connection can resume, after which the session cannot be reached.
    grace = 0.9 * st.get_option("server.disconnectedSessionTTL")
    with suppress(RuntimeError):  # off the server's own thread, the session is already being shut down
        asyncio.get_running_loop().call_later(grace, _end_if_gone, connection)


def _end_if_gone(connection: _Connection) -> None:
    """Streamlit alone keeps a departed session until another visitor happens by."""
    session = connection.session
    if connection.number != session.connections:  # they came back, and that connection has its own wait
        return
    if session.id and streamlit_internals.is_connected(session.id):  # back, but no run has begun
        _wait_for_return(connection)
        return
    if session.id:
        streamlit_internals.end_session(session.id)
    freed = session.forget_files()  # the server can go on holding the last session that it served
    if freed > memory.SMALL_JOB:
        memory.collect()
    elif freed:
        memory.give_back()


@st.cache_resource(scope="session", on_release=_wait_for_return, show_spinner=False, max_entries=1)
def _connect(_session: _Session) -> _Connection:
    """Made by the first run on each connection, and released when that connection drops."""
    _session.connections += 1
    return _Connection(_session, _session.connections)
