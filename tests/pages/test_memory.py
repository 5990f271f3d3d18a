"""The budget, against a server whose memory in use is whatever a test says."""

import tracemalloc

import numpy as np
import pandas as pd
import psutil
import pytest

from linreg import Derived, Problem, read_table
from linreg.features import with_derived
from linreg.limits import NoRoom, check_room
from pages.ui.server import memory, startup
from pages.ui.server.cache import check_room_for_file, results_cache
from pages.ui.server.memory import MB
from tests.app import checked, open_page, upload, words

SMALL = b"x,y\n1,2\n2,5\n4,7\n"
LONG = SMALL + b"1,2\n2,5\n4,7\n" * 50_000
FULL = "This server has too little memory free for"


@pytest.fixture
def hold(monkeypatch):
    """Sets how many MB are in use, of a budget of 4,000. Large jobs may fill 2,800, and small ones 3,400."""
    startup.prepare_the_process()
    monkeypatch.setattr(memory, "budget", lambda: 4000 * MB)
    monkeypatch.setattr(memory, "collect", lambda: None)
    return lambda megabytes: monkeypatch.setattr(memory, "in_use", lambda: megabytes * MB)


@pytest.mark.parametrize(
    ("group", "files", "limits"),
    [
        ("0::/", {"memory.max": "1024\n"}, [1024]),
        ("0::/a/b", {"a/b/memory.max": "max\n", "a/memory.max": "2048\n"}, [2048]),
        ("5:cpu:/\n4:memory:/docker/1f", {"memory/memory.limit_in_bytes": "512\n"}, [512]),
        ("0::/", {}, []),
    ],
)
def test_a_containers_limit_is_found(tmp_path, group, files, limits):
    for name, text in {"proc/self/cgroup": group, **{f"sys/fs/cgroup/{name}": files[name] for name in files}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(memory.container_limits(tmp_path)) == limits


@pytest.mark.parametrize(
    ("setting", "limits", "expected"),
    [("300", [MB], 300 * MB), ("", [2 * MB, MB], MB), ("lots", [2**63], psutil.virtual_memory().total)],
)
def test_the_budget_is_the_setting_or_else_the_least_limit(monkeypatch, setting, limits, expected):
    monkeypatch.setenv(memory.SETTING, setting)
    monkeypatch.setattr(memory, "container_limits", lambda root: limits)
    assert memory.budget.__wrapped__() == expected


def test_indicators_that_do_not_fit_are_refused_before_they_are_built(hold):
    frame = pd.DataFrame({"town": pd.Categorical(np.arange(40_000) % 400).rename_categories(str), "y": range(40_000)})
    hold(2700)
    tracemalloc.start()
    with pytest.raises(NoRoom, match=r"40,000 × 399.* 100 MB is free.*leave out text with many levels"):
        Problem.from_table(frame, "y", ["town"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * MB  # X would be 122


def test_tables_and_added_columns_ask_for_room(hold):
    hold(3399)
    with pytest.raises(NoRoom, match="rows and 2 columns"):
        read_table(LONG)
    with pytest.raises(NoRoom, match="the added columns"):
        with_derived(pd.DataFrame({"x": np.ones(300_000)}), (Derived("log", "x"),))


def test_a_refused_file_is_let_go_and_fits_when_there_is_room_again(hold):
    hold(100)
    app = upload(open_page("data"), SMALL)
    hold(3399)
    assert f"'long.csv' was not used. {FULL}" in words(upload(app, LONG, "long.csv"))
    assert "mine.csv" in words(app) and app.session_state.visit.offer.upload.data == b""
    hold(2900)  # no room for large jobs, but this is a small one
    assert "150,003 rows" in words(upload(app, LONG, "long.csv"))


def test_a_full_server_takes_no_file_and_still_serves_its_samples(hold):
    hold(3900)
    app = upload(open_page("predict"), SMALL)
    assert f"{FULL} another file" in words(app) and "Ames houses" in words(app) and "RMSE" in words(app)


def test_a_waiting_file_leaves_room_for_the_job_that_is_running(hold):
    hold(1000)
    with memory.large_job():
        assert memory.spare(1500 * MB) == 1800 * MB
        hold(2000)
        check_room_for_file(MB)
        with pytest.raises(NoRoom):
            check_room_for_file(50 * MB)
    check_room_for_file(50 * MB)


def test_slow_work_on_a_long_table_asks_for_room(hold):
    cached = results_cache(rows=1_000_000, features=20)
    hold(100)
    assert cached.with_spinner("", str, 1) == "1"
    hold(2790)
    assert cached.with_spinner("", str, 1) == "1"  # what has been worked out is still shown
    with pytest.raises(NoRoom, match="more work on this table"):
        cached.with_spinner("", str, 2)


def test_old_results_give_way_when_memory_is_short(hold):
    cached, functions = results_cache(100, 2), [str, repr, hex, oct, bin, float]
    asked = [(function, number) for function in functions for number in range(8)]
    for megabytes, kept in (1000, 48), (2000, 29):
        hold(megabytes)
        for function, number in asked:
            cached(function, number)
        cached(int, megabytes)
        assert [each for each in asked if cached.knows(*each)] == asked[-kept:]


def test_other_visitors_oldest_results_make_room_for_a_job(hold, monkeypatch):
    hold(100)
    caches = [results_cache(100, 2) for _ in range(16)]
    for cached in caches:
        cached(str, 1)
    monkeypatch.setattr(memory, "in_use", lambda: (200 + 160 * sum(each.knows(str, 1) for each in caches)) * MB)
    with pytest.raises(NoRoom):
        check_room(3000 * MB, "a job that could never fit")
    assert all(cached.knows(str, 1) for cached in caches)
    check_room(500 * MB, "a job")
    kept = [cached.knows(str, 1) for cached in caches]
    assert kept == sorted(kept) and 0 < sum(kept) <= 13


def test_new_rows_and_their_download_ask_for_room(hold):
    def predict(content):
        app.main.file_uploader[0].set_value(("new.csv", content, "text/csv"))
        return words(checked(app.run()))

    hold(100)
    app = upload(open_page("predict", "predict_view=file"), SMALL)
    assert "150,003 of 150,003 rows predicted" in predict(LONG) and app.main.get("download_button")
    hold(3399)
    assert f"{FULL} the download" in words(checked(app.run())) and not app.main.get("download_button")
    assert f"'new.csv' was not used. {FULL}" in predict(LONG + b"1,1\n") and "150,003 of 150,003" in words(app)
    assert app.session_state.visit.new_rows.data == b""
