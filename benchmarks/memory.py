"""A server with little memory, and visitors who bring more than that.

The budget is given by its setting, and the peak is that of the server and its children together, sampled every 20 ms.
To have the system enforce the cap as well, run this in a container with `--memory`, allowing for this process too.
"""

import html
import io
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from unittest.mock import patch

import numpy as np
import pandas as pd
import psutil
import requests
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks import tables
from benchmarks.timing import milliseconds, print_table
from linreg import read_table
from pages.ui.state.uploads import packed_table
from pages.ui.state.uploads.upload import key_of
from tests.client import Client
from tests.server import Server, streamlit_server

BUDGET_MB = 690  # the least that Community Cloud gives
PAGES = ("data", "scaling", "polynomial", "normal_equation", "predict", "regularisation", "line", "optimisers")


def text_columns() -> bytes:
    """Fifteen columns of 30 levels each, which become 435 indicators."""
    rows, rng, levels = 96_000, np.random.default_rng(0), [f"k{number:02}" for number in range(30)]
    frame = pd.DataFrame({f"text {at}": rng.choice(levels, rows) for at in range(15)})
    return frame.assign(x=rng.integers(10, 99, rows), y=rng.uniform(10, 99, rows).round(2)).to_csv(index=False).encode()


def numbers(megabytes: float) -> bytes:
    header, _, rows = tables.as_csv(tables.numbers(13_000, 10)).partition(b"\n")
    return header + b"\n" + rows * round(megabytes * 1e6 / len(rows))


def workbook(rows: int = 50_000) -> bytes:
    out = io.BytesIO()
    tables.numbers(rows, 10).to_excel(out, index=False)
    return out.getvalue()


def outcome(act: Callable[[Client], object], client: Client) -> str:
    try:
        act(client)
    except requests.HTTPError as error:
        if error.response.status_code == 413:  # a browser would not have sent it, and says why
            return "refused for its size"
        raise
    except RuntimeError as error:
        if "too little memory free" in html.unescape(str(error)):
            return "refused for want of room"
        raise
    return "answered"


def upload(content: bytes, client: Client) -> None:
    """Takes a file through every page."""
    client.upload("mine", content)
    for client.page in PAGES:
        client.rerun()


def read(content: bytes, client: Client) -> None:
    client.upload("mine", content)
    assert "mine" in client.context


def follow(page: str, query: str, client: Client) -> None:
    client.page, client.query = page, query
    client.rerun()


def wide_table_in_a_link(seed: int) -> str:
    """170 rows of 95 columns, which pack small because they hold only 0 and 1."""
    frame = pd.DataFrame(np.random.default_rng(seed).binomial(1, 0.1, (170, 95))).add_prefix("x")
    content = frame.to_csv(index=False).encode()
    features = ",".join(f"c{column}" for column in range(1, 95))
    return f"data={key_of(content)}&target=c95&features={features}&table={packed_table.pack(read_table(content))}"


def measure(client: Client) -> None:
    client.page, client.query = "normal_equation", "exact_view=time"
    client.rerun()
    client.rerun(WidgetState(id=client.widgets["Measure"], trigger_value=True))


def held(server: Server) -> int:
    process, total = psutil.Process(server.pid), 0
    own_command = process.cmdline()
    for each in process, *process.children(recursive=True):
        with suppress(psutil.Error):  # a child that has just ended
            if each is process or each.cmdline() != own_command:  # until a child starts, it shares the server's pages
                total += each.memory_info().rss
    return total


@contextmanager
def repeating(job: Callable[[], float], pause: float) -> Iterator[list[float]]:
    """The job's results, for as long as the block runs."""
    results, done = [job()], threading.Event()

    def repeat() -> None:
        while not done.wait(pause):
            results.append(job())

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(repeat)
        try:
            yield results
        finally:
            done.set()
        running.result()


def trial(title: str, visitors: Sequence[Callable[[Client], object]]) -> list[object]:
    """They all act at once on a fresh server, while a bystander changes a control five times a second."""
    steps = iter(range(10, 10**6))
    with streamlit_server("--server.disconnectedSessionTTL", "2") as server, Client.connected(server) as bystander:
        bystander.rerun()
        with ExitStack() as stack:
            clients = [stack.enter_context(Client.connected(server)) for _ in visitors]
            for client in clients:
                client.rerun()
            sizes = stack.enter_context(repeating(partial(held, server), 0.02))
            waits = stack.enter_context(repeating(lambda: bystander.change_iterations(next(steps)), 0.2))
            began = time.perf_counter()
            with ThreadPoolExecutor(len(visitors)) as pool:
                outcomes = list(pool.map(outcome, visitors, clients))
            seconds = time.perf_counter() - began
        time.sleep(3)  # their visits end
        counted = ", ".join(f"{outcomes.count(each)} {each}" for each in sorted(set(outcomes)))
        memory = [f"{size >> 20} MB" for size in (int(max(sizes)), held(server))]
        return [title, counted, f"{seconds:.1f} s", *memory, milliseconds(np.median(waits)), milliseconds(max(waits))]


def trials() -> Iterator[list[object]]:
    content = text_columns()
    yield trial(f"A {len(content) / 1e6:.1f} MB CSV with 15 text columns", [partial(upload, content)])
    for megabytes in 176, 40:
        yield trial(f"Four {megabytes} MB files", [partial(upload, numbers(megabytes))] * 4)
    yield trial("Twelve workbooks of 50,000 × 11", [partial(read, workbook())] * 12)
    yield trial("Twenty presses of Measure", [measure] * 20)
    batches = "data=concrete&opt_view=rates&opt_steps=10000&opt_batch={}"
    visitors = [partial(follow, "optimisers", batches.format(size)) for size in range(4, 24)]
    yield trial("Twenty sweeps of 10,000 mini-batch steps", visitors)
    visitors = [partial(follow, "optimisers", f"opt_steps=10000&{wide_table_in_a_link(seed)}") for seed in range(6)]
    yield trial("Six races of 10,000 steps on 170 × 95", visitors)


def main() -> None:
    with patch.dict(os.environ, LINREG_MEMORY_MB=str(BUDGET_MB)):
        print_table(
            f"A budget of {BUDGET_MB:,} MB",
            ["At once", "Outcome", "Time", "Peak", "After they leave", "A bystander's median", "Slowest"],
            trials(),
        )
