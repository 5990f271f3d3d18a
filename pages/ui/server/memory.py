"""One memory budget for all visitors.

Nothing is added up by hand. What is in use is what the system says this process holds, so Streamlit's own copies of
uploads and downloads count too. Before anything large is built, `linreg.limits` asks here whether it would fit.
"""

import ctypes
import gc
import logging
import os
import platform
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
import pyarrow as pa

MB = 2**20
SETTING = "LINREG_MEMORY_MB"

SMALL_JOB = 2 * MB  # up to this a job always fits, so that samples and typed rows work however full the server is
LARGE_JOB = 32 * MB

# Shares of the budget. Large jobs stop first, so that they cannot shut out a class with small files.
# What is left above the last share is for files on their way in.
_FULL_FOR_OLD_RESULTS, _FULL_FOR_LARGE_JOBS, _FULL_FOR_OTHER_JOBS = 0.40, 0.70, 0.85
_SECONDS_BETWEEN_COLLECTIONS = 5
_PROCESS = psutil.Process()
_C_LIBRARY = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None

_promised: dict[threading.Thread, int] = {}  # to the large job that is running, which may not have taken it yet
_last_collection = 0.0


@cache
def budget() -> int:
    """In bytes: the host's setting, or else all that this process may have."""
    setting = os.environ.get(SETTING, "")
    if setting.isdecimal():
        return int(setting) * MB
    if setting:
        logging.getLogger(__name__).warning("%s is ignored: %r is not a whole number of MB.", SETTING, setting)
    return min([psutil.virtual_memory().total, *container_limits(Path("/"))])


def container_limits(root: Path) -> Iterator[int]:
    """Those of this process's control group on Linux, and of every group above it."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            group = Path(name.lstrip("/"))
            for folder in group, *group.parents:
                if not controllers:  # version 2
                    yield from _limit_in(root / "sys/fs/cgroup" / folder / "memory.max")
                elif "memory" in controllers.split(","):
                    yield from _limit_in(root / "sys/fs/cgroup/memory" / folder / "memory.limit_in_bytes")


def _limit_in(file: Path) -> Iterator[int]:
    with suppress(OSError, ValueError):  # no such file, or the word "max"
        yield int(file.read_text())


def largest_file() -> int:
    """Streamlit holds a whole file before the app can refuse it, so several of these must fit in what is kept free."""
    return budget() // 16


def in_use() -> int:
    return _PROCESS.memory_info().rss


def is_plentiful() -> bool:
    return in_use() < budget() * _FULL_FOR_OLD_RESULTS


def is_full() -> bool:
    return in_use() > budget() * _FULL_FOR_OTHER_JOBS


def could_fit(wanted: int) -> bool:
    """Whether a job of so many bytes would fit on a server with nothing else to do."""
    return wanted < _ceiling(wanted)


def spare(wanted: int) -> int:
    """How many bytes are free for a job that wants so many."""
    if wanted <= SMALL_JOB:
        return SMALL_JOB
    if could_fit(wanted) and in_use() + wanted > _ceiling(wanted):
        collect()
    free = max(0, _ceiling(wanted) - in_use())
    if threading.current_thread() in _promised and wanted <= free:
        _promised[threading.current_thread()] = wanted
    return free


def _ceiling(wanted: int) -> int:
    return int(budget() * (_FULL_FOR_LARGE_JOBS if wanted >= LARGE_JOB else _FULL_FOR_OTHER_JOBS))


def has_room_for_arrival(size: int) -> bool:
    """A file that has arrived is in memory already. It may wait there for its turn only if that harms no one."""
    running = sum(_promised.copy().values()) if size > SMALL_JOB else 0
    most = budget() * _FULL_FOR_OTHER_JOBS - running
    if in_use() > most:
        collect()
    return in_use() <= most


@contextmanager
def large_job() -> Iterator[None]:
    _promised[threading.current_thread()] = 0
    try:
        yield
    finally:
        del _promised[threading.current_thread()]
        give_back()


def collect() -> None:
    """Frees what only cycles hold. That stops every visitor for a moment, so it is kept for when it matters."""
    global _last_collection
    if time.monotonic() - _last_collection > _SECONDS_BETWEEN_COLLECTIONS:
        _last_collection = time.monotonic()
        gc.collect()
    give_back()


def give_back() -> None:
    """Allocators keep freed pages for later, and those would count as in use."""
    pa.default_memory_pool().release_unused()
    if _C_LIBRARY:
        _C_LIBRARY.malloc_trim(0)


def return_freed_memory_promptly() -> None:
    if _C_LIBRARY:
        # Left alone, Arrow's allocator and the C library's each keep tens of MB for a thread that has ended.
        pa.set_memory_pool(pa.system_memory_pool())
        trim_threshold, mmap_threshold = -1, -3  # from malloc.h
        _C_LIBRARY.mallopt(mmap_threshold, 4 * MB)  # a larger block goes back to the system as soon as it is freed
        _C_LIBRARY.mallopt(trim_threshold, 8 * MB)
