"""What happens when a visitor's connection drops: the visit resumes when it is back, or its files are freed.

Streamlit has no public way to free a file or a departed session, to keep a download, to lower its limit on uploads,
or to replay an edit. So this is the one file that uses its runtime.
"""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import streamlit as st
from streamlit import config, runtime
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.scriptrunner import RerunData, add_script_run_ctx, get_script_run_ctx

from pages.ui.server import memory
from pages.ui.state.visit import Visit

# Not those of files, which are gone, nor of what is dragged, which keeps its last value whatever has happened since.
_PLAIN_VALUES = {"string_value", "string_array_value", "bool_value", "double_array_value", "trigger_value"}


@dataclass(frozen=True)
class _Connection:
    session_id: str
    visit: Visit
    number: int  # among the visit's connections


def watch(visit: Visit) -> None:
    """To be called before any control is drawn."""
    _rerun_on_reconnecting()
    context = get_script_run_ctx()
    if context and not visit.is_watched:
        _connection(context.session_id, visit)
        _limit_uploads()
    if context and visit.early_edits is not None:
        view = visit.page, visit.settings
        visit.first_view = visit.first_view or view
        # If the view has changed then an edit did get through, and the browser's other values would undo it.
        visit.early_edits = context.session_state.get_widget_states() if view == visit.first_view else []


def finish(visit: Visit) -> None:
    """Replays the edits that were made while a forgotten visit was being rebuilt, now that their controls exist."""
    sent, visit.early_edits = visit.early_edits or [], None
    edits = [state for state in sent if state.WhichOneof("value") in _PLAIN_VALUES]
    if edits and (context := get_script_run_ctx()) and context.script_requests:
        states = WidgetStates(widgets=edits)
        context.script_requests.request_rerun(RerunData(context.query_string, states, context.page_script_hash))


def release_file(file_id: str) -> None:
    """Drops the web server's reference to a file that has been taken in."""
    if (context := get_script_run_ctx()) and runtime.exists():
        with suppress(AttributeError):  # only the in-memory manager has single files to remove
            context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


def kept_until_fetched(build: Callable[[], bytes], file_name: str, mime: str) -> Callable[[], bytes]:
    """Streamlit deletes a download that it built on demand once any two visitors' runs have ended.

    In a class that is sooner than a browser can fetch it. Registered as this visit's, it lasts until their next run.
    """
    context = get_script_run_ctx()

    def build_and_keep() -> bytes:
        data, files = build(), runtime.get_instance().media_file_mgr
        keeper = threading.Thread(target=lambda: files.add(data, mime, file_name, file_name, True))
        add_script_run_ctx(keeper, context).start()  # a file belongs to the visit of the thread that adds it
        keeper.join()
        return data

    return build_and_keep


def _limit_uploads() -> None:
    """The browser then turns a larger file down itself, and the web server takes in none of it."""
    megabytes = max(1, memory.largest_file() // memory.MB)
    if megabytes < st.get_option("server.maxUploadSize"):
        config.set_option("server.maxUploadSize", megabytes)


@st.fragment(run_every=timedelta(days=1))
def _rerun_on_reconnecting() -> None:
    """A browser that reconnects reruns the app only if it has a timed fragment.

    If the server has forgotten the visit, that run rebuilds it from the address. Otherwise the visitor's next
    edit would meet no callback, and a page switch would send an empty address.
    """


def _dropped(connection: _Connection) -> None:
    connection.visit.is_watched = False
    _wait_for_return(connection)


def _wait_for_return(connection: _Connection) -> None:
    # Just short of the time for which a dropped connection can resume, after which the session cannot be reached.
    grace = 0.9 * st.get_option("server.disconnectedSessionTTL")
    with suppress(RuntimeError):  # off the server's own thread, the session is already being shut down
        asyncio.get_running_loop().call_later(grace, _end_if_gone, connection)


def _end_if_gone(connection: _Connection) -> None:
    """Streamlit alone keeps a departed session until another visitor happens by."""
    if connection.number != connection.visit.connections:  # they came back, and that connection has its own wait
        return
    server = runtime.get_instance()
    if server.is_active_session(connection.session_id):  # back, but no run has begun
        _wait_for_return(connection)
        return
    had_files, had_much = bool(connection.visit.files), any(file.is_large for file in connection.visit.files)
    server.close_session(connection.session_id)
    # That does nothing if Streamlit has given up on the session first, as when a whole class leaves at once.
    server.uploaded_file_mgr.remove_session_files(connection.session_id)
    server.media_file_mgr.clear_session_refs(connection.session_id)  # a download's button holds its table
    server.media_file_mgr.remove_orphaned_files()
    connection.visit.forget_files()  # the server can go on holding the last session that it served
    if had_much:
        memory.collect()
    elif had_files:
        memory.give_back()


@st.cache_resource(scope="session", on_release=_dropped, show_spinner=False, max_entries=1)
def _connection(session_id: str, _visit: Visit) -> _Connection:
    """Made by the first run on each connection, and released when that connection drops."""
    _visit.connections += 1
    _visit.is_watched = True
    return _Connection(session_id, _visit, _visit.connections)
