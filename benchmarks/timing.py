"""Timing and printing, shared by every benchmark."""

import time
from collections.abc import Callable, Iterable, Sequence


def best_time(job: Callable[[], object], repeats: int = 5, budget: float = 3.0) -> float:
    """The fastest of several runs, in seconds. Quick jobs repeat for 0.2 s; slow ones stop at the budget."""
    times: list[float] = []
    while sum(times) < 0.2 or (len(times) < repeats and sum(times) < budget):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def milliseconds(seconds: float) -> str:
    return f"{float(f'{seconds * 1000:.3g}'):,g} ms"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, row by row as they are measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
