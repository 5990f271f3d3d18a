import threading
from concurrent.futures import ThreadPoolExecutor

from pages.ui.server.cache import Cache


def test_each_function_keeps_its_own_latest_results():
    cached, computed = Cache(2), []
    for key in "abacab":
        cached(computed.append, key)
        assert cached(str.upper, key) == key.upper()
    assert computed == list("abcb")


def test_one_slow_result_does_not_hold_up_another():
    cached, both_running = Cache(2), threading.Barrier(2, timeout=10)

    def meet(key):
        return both_running.wait()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda key: cached(meet, key), "ab")) == [0, 1]
