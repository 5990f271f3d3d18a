"""Work that takes turns, so that it neither fills the memory nor crowds out the other visitors' reruns."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar, TypeVarTuple

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.ui.server import memory
from pages.ui.state.memo import Cache

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
WAITING = "Waiting for a turn: the server is busy with other work…"


class JobQueue:
    """One job at a time, in the order of arrival."""

    def __init__(self, around_each: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        self._around_each = around_each
        self._queue: deque[threading.Thread] = deque()  # the first has the turn
        self._moved = threading.Condition()

    @contextmanager
    def turn(self, doing: str) -> Iterator[None]:
        """The page says that it is waiting, and then what it is `doing`."""
        if threading.current_thread() in self._queue.copy():  # a job within a job
            yield
            return
        self._queue.append(threading.current_thread())
        try:
            self._wait()
            with self._around_each(), _spinner(doing):
                yield
        finally:
            with self._moved:
                self._queue.remove(threading.current_thread())
                self._moved.notify_all()

    def cached(self, doing: str, cache: Cache, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """`cache(function, *arguments)`, which takes a turn only if it has to be worked out."""
        if cache.knows(function, *arguments):
            return cache(function, *arguments)
        with self.turn(doing):
            return cache(function, *arguments)

    def _wait(self) -> None:
        def is_first() -> bool:
            return self._queue[0] is threading.current_thread()

        if is_first():
            return
        with _spinner(WAITING):
            while not is_first():
                with self._moved:
                    self._moved.wait_for(is_first, timeout=0.5)
                if _is_on_a_page():
                    st.session_state.get("visit")  # Streamlit ends the run here if its visitor has moved on


HEAVY = JobQueue(memory.heavy_job)  # for a second or more of work, or tens of MB
QUICK = JobQueue()  # for small files, which must not wait behind those


def _is_on_a_page() -> bool:
    """A download is built away from any page."""
    return get_script_run_ctx(suppress_warning=True) is not None


def _spinner(words: str) -> AbstractContextManager[object]:
    return st.spinner(words, show_time=True) if _is_on_a_page() else nullcontext()
