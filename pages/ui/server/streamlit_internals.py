"""Every use that the pages make of Streamlit's private names.

Each function here is a nicety. If a newer Streamlit has moved a name, that function logs it once and does nothing, and
the app goes on without it. So each imports what it needs by itself.
"""

import logging
import threading
from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
T = TypeVar("T")

# Not those of files, which are gone, nor of what is dragged, which keeps its last value whatever has happened since.
_PLAIN_VALUES = {"string_value", "string_array_value", "bool_value", "double_array_value", "trigger_value"}


def _nicety(function: Callable[Parameters, T]) -> Callable[Parameters, T | None]:
    @cache
    def log_once(cause: str) -> None:
        logging.getLogger(__name__).warning("This Streamlit does not allow %s: %s", function.__name__, cause)

    @wraps(function)
    def or_nothing(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> T | None:
        try:
            return function(*arguments, **keywords)
        except (ImportError, AttributeError, TypeError) as error:
            log_once(str(error))
            return None

    return or_nothing


@_nicety
def run_context() -> Any:
    """That of the page which this thread is drawing, if it is drawing one."""
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    return get_script_run_ctx(suppress_warning=True)


def is_on_a_page() -> bool:
    return run_context() is not None


@_nicety
def session_id() -> str:
    context: Any = run_context()
    return context.session_id


@_nicety
def values_sent_by_the_browser() -> list[Any]:
    context: Any = run_context()
    states = context.session_state.get_widget_states()
    return [state for state in states if state.WhichOneof("value") in _PLAIN_VALUES]


@_nicety
def rerun_with(values: Sequence[Any]) -> None:
    from streamlit.proto.WidgetStates_pb2 import WidgetStates
    from streamlit.runtime.scriptrunner import RerunData

    context: Any = run_context()
    states = WidgetStates(widgets=values)
    context.script_requests.request_rerun(RerunData(context.query_string, states, context.page_script_hash))


@_nicety
def release_upload(file_id: str) -> None:
    """Drops the web server's own copy of a file that has been taken in."""
    context: Any = run_context()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


@_nicety
def keep_download(context: Any, data: bytes, file_name: str, mime: str) -> None:
    """Registers a download as one visit's, so that it lasts until that visit's next run."""
    from streamlit.runtime.scriptrunner import add_script_run_ctx

    files = _runtime().media_file_mgr
    keeper = threading.Thread(target=files.add, args=(data, mime, file_name, file_name, True))
    add_script_run_ctx(keeper, context).start()  # a file belongs to the visit of the thread that adds it
    keeper.join()


@_nicety
def limit_uploads(megabytes: int) -> None:
    """The browser then turns a larger file down itself, and the web server takes in none of it."""
    from streamlit.config import set_option

    set_option("server.maxUploadSize", megabytes)


@_nicety
def is_connected(session: str) -> bool:
    return _runtime().is_active_session(session)


@_nicety
def end_session(session: str) -> None:
    server = _runtime()
    server.close_session(session)
    # That does nothing if Streamlit has given up on the session first, as when a whole class leaves at once.
    server.uploaded_file_mgr.remove_session_files(session)
    server.media_file_mgr.clear_session_refs(session)  # a download's button holds its table
    server.media_file_mgr.remove_orphaned_files()


def _runtime() -> Any:
    from streamlit.runtime import get_instance

    return get_instance()
