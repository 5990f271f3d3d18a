"""Settings for the whole server process, which only the app can make."""

import gc
from functools import cache

import streamlit as st
from threadpoolctl import threadpool_limits

from linreg import limits
from pages.ui.server import memory, streamlit_internals
from pages.ui.server.cache import room_for


def hide_tracebacks() -> None:
    """Community Cloud forces `false`, the old name for "stacktrace". A host who asks for "full" still gets it."""
    if str(st.get_option("client.showErrorDetails")).lower() in ("false", "stacktrace"):
        st.set_option("client.showErrorDetails", "none")


@cache
def prepare_the_process() -> None:
    """To be called once the pages and their libraries have been imported."""
    limits.share_memory(room_for)
    memory.return_freed_memory_promptly()
    largest_file = max(1, memory.largest_file() // memory.MB)
    if largest_file < st.get_option("server.maxUploadSize"):
        streamlit_internals.limit_uploads(largest_file)
    # A full garbage collection would go through all that was imported, and stop every visitor meanwhile.
    gc.freeze()
    gc.set_threshold(10_000)  # most objects last for one run, and so are gone before they are ever looked at
    # After each call, BLAS's spare threads spin on cores that visitors need. Large tables have threads of their own.
    threadpool_limits(1, "blas")
