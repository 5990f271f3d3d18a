"""The cache for what is worked out from a fit. How it behaves depends on whose table it is, and how large."""

from collections.abc import Callable

from pages.ui.server import job_queue, memory
from pages.ui.state.memo import Arguments, Cache, T

HEAVY_CELLS, _HEAVY_FEATURES = 2_000_000, 100  # of X
_USUAL_SIZE, _SIZE_FOR_A_CLASS = 8, 48
_FOR_ONE_PAGE, _FOR_A_CLASS = 20, 80  # results in all, once memory is wanted for tables


class _OfALargeTable(Cache):
    def __call__(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if not self.knows(function, *arguments):
            memory.check_room_to_work()
        return super().__call__(function, *arguments)

    def in_turn(self, doing: str, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return job_queue.HEAVY.cached(doing, self, function, *arguments)


class _OfASmallTable(Cache):
    """Its results can take many times the room of the table, so they give way when memory runs short."""

    least = _FOR_ONE_PAGE

    def __call__(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if not self.knows(function, *arguments) and not memory.is_plentiful():
            self.keep_only(self.least)
        return super().__call__(function, *arguments)


class _OfASample(_OfASmallTable):
    """A whole class shares it, so it keeps more, while the memory is not wanted for uploads."""

    least = _FOR_A_CLASS

    def size(self) -> int:
        return _SIZE_FOR_A_CLASS if memory.is_plentiful() else super().size()


def cache_for(rows: int, features: int, is_sample: bool, size: int = _USUAL_SIZE) -> Cache:
    if is_sample:
        return _OfASample(size)
    if rows * features >= HEAVY_CELLS or features >= _HEAVY_FEATURES:
        return _OfALargeTable(size)
    return _OfASmallTable(size)
