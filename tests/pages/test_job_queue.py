import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from queue import Queue

import pandas as pd
import pytest

from linreg.limits import check_room
from pages.ui.server import job_queue, startup
from pages.ui.server.cache import Cache
from pages.ui.server.job_queue import LARGE_JOBS, MEDIUM_JOBS
from pages.ui.server.memory import MB
from tests import app

MEDIUM, LARGE = 10 * MB, 100 * MB


@pytest.fixture(autouse=True)
def on_a_server():
    startup.prepare_the_process()


@contextmanager
def running(size):
    """Someone else's job of this size has its turn."""
    has_it, done = threading.Event(), threading.Event()

    def hold():
        with job_queue.job(size):
            has_it.set()
            done.wait(60)

    holder = threading.Thread(target=hold)
    holder.start()
    has_it.wait()
    try:
        yield holder
    finally:
        done.set()
        holder.join()


def until_it_holds(queue, jobs):
    while len(queue._threads) < jobs:
        time.sleep(0.001)


def test_jobs_run_in_their_order_and_one_that_fails_frees_its_turn():
    order = []

    def job(number):
        with job_queue.job(LARGE), job_queue.job(LARGE + 1):
            order.append(1 / number)

    with ThreadPoolExecutor(4) as pool, running(LARGE):
        for number in range(4):
            pool.submit(job, number)
            until_it_holds(LARGE_JOBS, number + 2)
        assert not order
    assert order == [1, 1 / 2, 1 / 3]


def test_a_page_says_what_it_does_and_that_it_waits(monkeypatch):
    said = Queue()
    monkeypatch.setattr(job_queue, "spinner", lambda words: nullcontext(said.put(words)))
    with ThreadPoolExecutor(1) as pool, running(LARGE):
        counted = pool.submit(Cache(1, LARGE).with_spinner, "Counting…", int)
        assert [said.get(), said.get()] == ["Counting…", job_queue.WAITING] and not counted.done()
    assert counted.result() == 0


def test_a_job_waits_by_the_room_that_it_asks_for_and_leaves_the_smaller_queue_when_it_grows():
    def ask_for(*sizes):
        for size in sizes:
            check_room(size, "a job")
        return "done"

    with ThreadPoolExecutor(1) as pool, running(LARGE):
        growing = pool.submit(Cache(1), ask_for, MEDIUM, LARGE)
        until_it_holds(LARGE_JOBS, 2)
        assert not MEDIUM_JOBS._threads and Cache(1)(ask_for, MEDIUM) == "done" and not growing.done()
    assert growing.result() == "done"


def test_a_job_that_has_its_turn_does_not_wait_for_a_result_that_needs_that_turn():
    cached = Cache(1)
    with ThreadPoolExecutor(1) as pool, job_queue.job(LARGE):
        waiting = pool.submit(cached, check_room, LARGE, "a job")
        until_it_holds(LARGE_JOBS, 2)
        cached(check_room, LARGE, "a job")
        assert not waiting.done()


def test_twenty_at_once_share_one_result():
    cache, runs = Cache(1, LARGE), []

    def measure():
        runs.append(time.sleep(0.02))
        return object()

    with ThreadPoolExecutor(20) as pool:
        assert len(set(pool.map(lambda _: cache.with_spinner("", measure), range(20)))) == len(runs) == 1


def test_a_ten_row_workbook_waits_for_no_larger_job():
    workbook = io.BytesIO()
    pd.DataFrame({"x": range(10), "y": [1, 3] * 5}).to_excel(workbook, index=False)
    with running(LARGE) as large, running(MEDIUM) as medium:
        assert "10 rows" in app.words(app.upload(app.open_page("data"), workbook.getvalue(), "mine.xlsx"))
        assert large.is_alive() and medium.is_alive()
