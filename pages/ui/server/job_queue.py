"""Jobs wait behind others of about their own size. So together they cannot fill the memory, and a small job never
waits for a large one.

A job learns its size as it goes: `linreg.limits.check_room` is called before anything large is built, and leads here.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field

import streamlit as st

from pages.ui.server import memory, streamlit_internals

WAITING = "The server is busy with other work. Yours is waiting for its turn…"


class JobQueue:
    """Lets `at_once` jobs run together. The others wait in the order of their arrival."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._threads: deque[threading.Thread] = deque()
        self._moved = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        self._threads.append(threading.current_thread())
        try:
            if not self._may_run():
                self._wait()
            yield
        finally:
            with self._moved:
                self._threads.remove(threading.current_thread())
                self._moved.notify_all()

    def _may_run(self) -> bool:
        return self._threads.copy().index(threading.current_thread()) < self._at_once

    def _wait(self) -> None:
        with spinner(WAITING):
            while not self._may_run():
                with self._moved:
                    self._moved.wait_for(self._may_run, timeout=0.5)
                if streamlit_internals.is_on_a_page():
                    st.session_state.get("visit")  # Streamlit ends the run here if its visitor has moved on


SMALL_JOBS, MEDIUM_JOBS, LARGE_JOBS = JobQueue(at_once=4), JobQueue(at_once=1), JobQueue(at_once=1)


@dataclass
class _Job:
    size: int = 0  # in bytes: the most that it has asked for
    queue: JobQueue | None = None
    turn: ExitStack = field(default_factory=ExitStack)


_current_job: ContextVar[_Job | None] = ContextVar("current_job", default=None)


@contextmanager
def job(size: int = 0) -> Iterator[None]:
    """A turn that is taken within this lasts until it ends. A job within a job is part of the outer one."""
    with ExitStack() as stack:
        if _current_job.get() is None:
            outer = _Job()
            stack.callback(_current_job.reset, _current_job.set(outer))
            stack.enter_context(outer.turn)
        take_turn(size)
        yield


@contextmanager
def timing_job() -> Iterator[None]:
    """A measurement of speed counts as a large job, so that no large job runs beside it."""
    with spinner("Timing…"), job(memory.LARGE_JOB):
        yield


def take_turn(size: int) -> None:
    """Waits in the queue for jobs of `size` bytes. A job that has grown gives up its place among smaller ones."""
    current = _current_job.get()
    if current is None or size <= current.size:
        return
    current.size, queue = size, _queue_for(size)
    if queue is not current.queue:
        current.turn.close()
        current.queue = queue
        current.turn.enter_context(queue.turn())
        if queue is LARGE_JOBS:
            current.turn.enter_context(memory.large_job())


def has_turn() -> bool:
    current = _current_job.get()
    return current is not None and current.queue is not None


def spinner(words: str) -> AbstractContextManager[object]:
    """A download is built away from any page, and has nowhere to show one."""
    return st.spinner(words, show_time=True) if streamlit_internals.is_on_a_page() else nullcontext()


def _queue_for(size: int) -> JobQueue:
    if size >= memory.LARGE_JOB:
        return LARGE_JOBS
    return MEDIUM_JOBS if size > memory.SMALL_JOB else SMALL_JOBS
