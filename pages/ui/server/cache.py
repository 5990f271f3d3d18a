"""Caches that belong to one object, such as a table or a fit, and so leave memory with it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakSet

from linreg import limits
from pages.ui.server import job_queue, memory

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_RESULTS_PER_FUNCTION = 16
_RESULTS_WHEN_MEMORY_IS_SHORT = 30  # of all functions together: enough for one page
_BYTES_PER_ROW, _BYTES_PER_PAIR_OF_FEATURES = 100, 1000  # what slow work on a fit takes, such as cross-validation

_clock = count()
_lock = threading.Lock()
_caches_of_results: WeakSet["Cache"] = WeakSet()


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    is_known: bool = False
    result: Any = None
    last_used: int = 0


class Cache:
    """`cache(function, *arguments)` is `function(*arguments)`, remembered. Each function keeps its last `size` results.

    Each result has its own lock, so visitors wait only for the one that they need.
    """

    def __init__(self, size: int, bytes_for_slow_work: int = 0) -> None:
        self._size, self._bytes_for_slow_work = size, bytes_for_slow_work
        self._entries: dict[Callable[..., Any], OrderedDict[Hashable, _Entry]] = {}

    def __call__(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        entry = self._entry(function, arguments)
        # Whoever holds the lock may be waiting for a turn, so a job that has its turn must not wait for the lock.
        with nullcontext() if job_queue.has_turn() else entry.lock:
            if not entry.is_known:
                self._make_room()
                with job_queue.job():
                    entry.result, entry.is_known = function(*arguments), True
            return entry.result

    def with_spinner(self, doing: str, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The same, for work that can be slow. Meanwhile the page says what it is `doing`."""
        if self.knows(function, *arguments):
            return self(function, *arguments)
        with job_queue.spinner(doing), job_queue.job():
            limits.check_room(self._bytes_for_slow_work, "more work on this table", "Use fewer rows or features")
            return self(function, *arguments)

    def knows(self, function: Callable[[*Arguments], object], *arguments: *Arguments) -> bool:
        entry = self._entries.get(function, OrderedDict()).get(arguments)
        return entry is not None and entry.is_known

    def _entry(self, function: Callable[..., Any], arguments: Hashable) -> _Entry:
        with _lock:
            entries = self._entries.setdefault(function, OrderedDict())
            entry = entries.setdefault(arguments, _Entry())
            entry.last_used = next(_clock)
            entries.move_to_end(arguments)
            if len(entries) > self._size:
                entries.popitem(last=False)
            return entry

    def _make_room(self) -> None:
        if self in _caches_of_results and not memory.is_plentiful():
            _keep_latest(_RESULTS_WHEN_MEMORY_IS_SHORT, [self])
            _forget_results_until(lambda: not memory.is_full())


def results_cache(rows: int, features: int) -> Cache:
    """For what is worked out from a fit. These results can be worked out again, so they give way to other work."""
    cache = Cache(_RESULTS_PER_FUNCTION, rows * _BYTES_PER_ROW + features**2 * _BYTES_PER_PAIR_OF_FEATURES)
    with _lock:
        _caches_of_results.add(cache)
    return cache


def room_for(wanted: int) -> int:
    """The server's answer to `linreg.limits`: how many bytes are free, once a job that wants so many has its turn."""
    if memory.could_fit(wanted):
        job_queue.take_turn(wanted)
        _forget_results_until(lambda: wanted <= memory.spare(wanted))
    return memory.spare(wanted)


def check_room_for_file(size: int) -> None:
    """To be called as soon as a file has arrived."""
    _forget_results_until(lambda: memory.has_room_for_arrival(size))
    if not memory.has_room_for_arrival(size):
        raise limits.no_room("another file just now")


def _forget_results_until(is_enough: Callable[[], bool]) -> None:
    """Forgets the older half of all visitors' results, again and again."""
    while not is_enough():
        with _lock:
            caches = list(_caches_of_results)
            known = sum(len(entries) for cache in caches for entries in cache._entries.values())
        if known <= 1:
            return
        _keep_latest(known // 2, caches)
        memory.give_back()


def _keep_latest(most: int, caches: list[Cache]) -> None:
    with _lock:
        places = [(entries, key) for cache in caches for entries in cache._entries.values() for key in entries]
        places.sort(key=lambda place: place[0][place[1]].last_used, reverse=True)
        for entries, key in places[most:]:
            del entries[key]
