"""Runs pages in the order of their arrival, which keeps a busy server's answers quick."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_HEAD_START = 0.08  # seconds; most runs are over by then, and a slow one holds up the next no longer


@dataclass(frozen=True)
class _Run:
    started: threading.Event = field(default_factory=threading.Event)
    finished: threading.Event = field(default_factory=threading.Event)


_lock = threading.Lock()
_latest: _Run | None = None


@contextmanager
def after_earlier_runs() -> Iterator[None]:
    """Python runs one thread at a time, so runs that overlap all finish late, and waste time on changing places."""
    global _latest
    run = _Run()
    with _lock:
        earlier, _latest = _latest, run
    if earlier:
        earlier.started.wait()
        earlier.finished.wait(_HEAD_START)
    run.started.set()
    try:
        yield
    finally:
        run.finished.set()
