"""A class on one server. Each visitor speaks the browser's protocol, so times end when the page has been sent."""

import random
import re
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
import psutil

from benchmarks import tables
from benchmarks.changes import possible_changes
from benchmarks.timing import milliseconds, print_table
from pages.ui.menu import TITLES, path_of
from tests.client import Client
from tests.server import Server, linreg_server

VISITORS = 150
ARRIVAL, STAY, PAUSE = 30, 120, 5  # seconds
CHANGES_TO_A_PAGE = 6  # on average
SAMPLES = {"houses": "Ames houses", "cars": "Auto MPG", "concrete": "Concrete strength", "penguins": "Palmer penguins"}
REFUSALS: list[str] = []  # a random change may be one that cannot work, such as degree 2 on a column of two values
_TABLE_NAMES = re.compile("|".join([r"table-\d+\.csv", *SAMPLES.values()]))


@dataclass(frozen=True)
class Answer:
    page: str
    change: str
    seconds: float


def stay(server: Server, uploads: dict[int, bytes], number: int) -> list[Answer]:
    """They change any control that their page has, and now and then go to another page."""
    rng, pages = random.Random(number), list(TITLES)
    page, sample = pages[number % len(pages)], rng.choice(list(SAMPLES))
    time.sleep(rng.uniform(0, ARRIVAL))
    with Client.connected(server, path_of(page), f"data={sample}") as client:
        client.refusals = REFUSALS
        answers, own_table = [Answer(page, "first load", client.rerun())], SAMPLES[sample]
        end = time.monotonic() + STAY
        while time.monotonic() < end:
            time.sleep(rng.uniform(0.5, 1.5) * PAUSE)
            changes = list(possible_changes(client, rng))
            if number in uploads and "Or upload your own" in client.widgets and own_table in SAMPLES.values():
                own_table = f"table-{number}.csv"
                answers.append(Answer(page, "upload", client.upload(own_table, uploads[number])))
            elif changes and rng.random() > 1 / CHANGES_TO_A_PAGE:
                label, state = rng.choice(changes)
                answers.append(Answer(page, label, client.rerun(state)))
            else:
                page = rng.choice(pages)
                client.page, client.query, client.widgets = path_of(page), "", {}
                answers.append(Answer(page, "page switch", client.rerun()))
            if set(_TABLE_NAMES.findall(client.context)) - {own_table}:
                raise RuntimeError(f"Visitor {number} has {own_table}, and saw {client.context}")
    return answers


def run(server: Server, visitors: int) -> list[Answer]:
    """Every third visitor brings a table of their own."""
    uploads = {each: tables.as_csv(tables.numbers(20_000, 10, seed=each)) for each in range(visitors) if each % 3 == 0}
    order = random.Random(0).sample(range(visitors), visitors)
    with ThreadPoolExecutor(visitors) as pool:
        return [answer for answers in pool.map(partial(stay, server, uploads), order) for answer in answers]


def row(title: str, answers: Sequence[Answer]) -> list[object]:
    times = np.percentile([answer.seconds for answer in answers], [50, 95, 100])
    return [title, len(answers), *map(milliseconds, times)]


def main(visitors: int = VISITORS) -> None:
    with linreg_server() as server:
        answers, process = run(server, visitors), psutil.Process(server.pid)
        seconds, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
        if "Traceback" in server.log:
            raise RuntimeError(server.log)
    kinds = "first load", "upload", "page switch"
    print_table(
        f"{visitors} visitors, with no failure, no one else's data, and {len(REFUSALS)} refusals. "
        f"The server used {seconds:.0f} s of a core, and ended at {memory / 1e6:,.0f} MB",
        ["", "Answers", "Median", "95th percentile", "Slowest"],
        [
            row("All", answers),
            row("Controls", [each for each in answers if each.change not in kinds]),
            *(row(kind.capitalize(), [each for each in answers if each.change == kind]) for kind in kinds),
        ],
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
