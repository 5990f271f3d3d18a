import threading

from pages.ui.server import run_order


def run_behind(first_is_slow, monkeypatch):
    """Whether a second run got in while the first was still going."""
    monkeypatch.setattr(run_order, "_HEAD_START", 0.01 if first_is_slow else 60)
    got_in = threading.Event()
    second = threading.Thread(target=run_order.after_earlier_runs()(got_in.set))
    with run_order.after_earlier_runs():
        second.start()
        overlapped = got_in.wait(30 if first_is_slow else 0.1)
    second.join(30)
    assert got_in.is_set()
    return overlapped


def test_a_run_waits_for_the_one_before_but_not_for_a_slow_one(monkeypatch):
    assert not run_behind(False, monkeypatch)
    assert run_behind(True, monkeypatch)
