"""A class on one server. Each visitor speaks the browser's protocol, so times end when the page has been sent."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import numpy as np
import psutil

from benchmarks import tables
from benchmarks.timing import milliseconds, print_table
from tests.client import Client
from tests.server import Server, streamlit_server

VISITORS, SECONDS, PAUSE = 30, 120, 5
VISITS = 200
PAGES = ("", "", "", "polynomial", "normal_equation")  # each has an Iterations box
SAMPLES = {"houses": "Ames houses", "cars": "Auto MPG", "concrete": "Concrete strength", "penguins": "Palmer penguins"}


@contextmanager
def visit(server: Server, number: int) -> Iterator[tuple[Client, str, list[float]]]:
    """A visitor, what their pages must say, and their times so far. Every third brings a table of their own."""
    sample = list(SAMPLES)[number % len(SAMPLES)]
    with Client.connected(server, PAGES[number % len(PAGES)], f"data={sample}") as client:
        times, expected = [client.rerun()], SAMPLES[sample]
        if number % 3 == 0:
            rows = 20_000 + number
            times.append(client.upload("mine.csv", tables.as_csv(tables.numbers(rows, 10, seed=number))))
            expected = f"{rows:,} rows"
        yield client, expected, times


def stay(server: Server, number: int) -> list[float]:
    rng = random.Random(number)
    time.sleep(rng.uniform(0, PAUSE))
    with visit(server, number) as (client, expected, times):
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            time.sleep(rng.uniform(0.5, 1.5) * PAUSE)
            times.append(client.change_iterations(rng.randrange(10, 10**6)))
            if expected not in client.context:
                raise RuntimeError(f"Visitor {number} expected {expected} and saw {client.context}")
    return times


def come_and_go(server: Server) -> Iterator[str]:
    for number in range(1, VISITS + 1):
        with visit(server, number) as (client, _, _):
            client.change_iterations(number)
        time.sleep(0.2)
        if number % 40 == 0:
            yield f"{psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB"


def main() -> None:
    with streamlit_server() as server, ThreadPoolExecutor(VISITORS) as pool:
        times = np.concatenate(list(pool.map(partial(stay, server), range(VISITORS))))
    print_table(
        f"{VISITORS} visitors for {SECONDS} s from a cold start, with no error and no one else's data",
        ["Answers", "Median", "95th percentile", "Slowest"],
        [[len(times), *map(milliseconds, np.percentile(times, [50, 95, 100]))]],
    )
    # A short grace period lets visits end within the benchmark, as they would over an afternoon.
    with streamlit_server("--server.disconnectedSessionTTL", "5") as server:
        print_table(
            "The server's memory as visits come and go",
            [f"After {n}" for n in range(40, VISITS + 1, 40)],
            [list(come_and_go(server))],
        )
