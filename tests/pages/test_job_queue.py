import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from queue import Queue

import pandas as pd

from linreg.course import timing
from pages import normal_equation
from pages.ui.server import job_queue
from pages.ui.state.fit_caches import cache_for
from pages.ui.state.memo import Cache
from pages.ui.state.settings import Reading
from pages.ui.state.uploads import upload
from tests import app


@contextmanager
def taken(line):
    """Someone else has the turn."""
    has_it, done = threading.Event(), threading.Event()

    def hold():
        with line.turn(""):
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


def test_jobs_run_in_their_order_and_one_that_fails_frees_its_turn():
    line, order = job_queue.JobQueue(), []

    def job(number):
        with line.turn(""), line.turn("a job within it"):
            order.append(1 / number)

    with ThreadPoolExecutor(4) as pool, taken(line):
        for number in range(4):
            pool.submit(job, number)
            while len(line._queue) < number + 2:
                time.sleep(0.001)
        assert not order
    assert order == [1, 1 / 2, 1 / 3]


def test_a_page_says_that_it_waits_and_then_what_it_does(monkeypatch):
    line, said = job_queue.JobQueue(), Queue()
    monkeypatch.setattr(job_queue, "_spinner", lambda words: nullcontext(said.put(words)))
    with ThreadPoolExecutor(1) as pool, taken(line):
        pool.submit(line.cached, "Counting…", Cache(1), int)
        assert [said.get(), said.get()] == ["", job_queue.WAITING] and said.empty()
    assert said.get_nowait() == "Counting…"


def test_only_a_large_tables_slow_work_waits():
    small, large = cache_for(20_000, 10, is_sample=False), cache_for(1000, 400, is_sample=False)
    with ThreadPoolExecutor(1) as pool, taken(job_queue.HEAVY):
        assert small.in_turn("", str, 1) == large(str, 1) == large.in_turn("", str, 1) == "1"
        slow = pool.submit(large.in_turn, "", str, 2)
        while len(job_queue.HEAVY._queue) < 2:
            assert not slow.done()
    assert slow.result() == "2"


def test_twelve_workbooks_are_read_one_at_a_time(monkeypatch):
    out, reading, table = io.BytesIO(), threading.Lock(), upload.read_table(b"x,y\n1,2\n2,5\n4,7\n")
    pd.DataFrame({"x": [1]}).to_excel(out)

    def read_alone(data, options):
        assert reading.acquire(blocking=False)
        time.sleep(0.01)
        reading.release()
        return table

    monkeypatch.setattr(upload, "read_table", read_alone)
    with ThreadPoolExecutor(12) as pool:
        read = pool.map(lambda _: upload.Upload("", out.getvalue()).dataset(Reading()), range(12))
        assert [each.table for each in read] == [table] * 12


def test_twenty_at_once_share_one_result():
    line, cache, runs = job_queue.JobQueue(), Cache(1), []

    def measure():
        runs.append(time.sleep(0.02))
        return object()

    with ThreadPoolExecutor(20) as pool:
        assert len(set(pool.map(lambda _: line.cached("", cache, measure), range(20)))) == len(runs) == 1


def test_light_work_goes_on_while_the_turn_is_taken(monkeypatch):
    races = [[timing.Timing(2, 0.1, 0.001), timing.Timing(500, 1, 0.25)]]
    monkeypatch.setattr(timing, "race", races.pop)  # a second race would fail
    monkeypatch.setattr(normal_equation, "_measurements", Cache(1))
    monkeypatch.setattr(normal_equation, "_SHARED_MINUTES", 10**9)
    app.press(app.open_page("normal_equation", "exact_view=time"), "Measure")
    with taken(job_queue.HEAVY) as holder:
        visitor = app.upload(app.open_page("normal_equation", "exact_view=time"), b"x,y\n1,2\n2,5\n4,7\n")
        assert "to 250 ms" in app.words(app.press(visitor, "Measure")) and "3 rows" in app.words(visitor)
        assert holder.is_alive()
