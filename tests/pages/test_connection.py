"""When a departed visitor's files are freed, on a clock that the test moves."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pages.ui.server import connection
from pages.ui.state.uploads.upload import Upload
from pages.ui.state.visit import Visit


@pytest.fixture
def server(monkeypatch):
    server = Mock(is_connected=False, timers=[], closed=[])
    server.is_active_session, server.close_session = lambda _: server.is_connected, server.closed.append
    server.call_later = lambda seconds, job, argument: server.timers.append((seconds, lambda: job(argument)))
    monkeypatch.setattr(connection, "asyncio", SimpleNamespace(get_running_loop=lambda: server))
    monkeypatch.setattr(connection, "runtime", SimpleNamespace(get_instance=lambda: server))
    return server


def connect_and_drop(visit):
    connection._dropped(connection._connection.__wrapped__("session", visit))


def test_a_second_break_has_its_own_time_to_come_back(server):
    visit = Visit(upload=Upload("mine.csv", b""))
    connect_and_drop(visit)
    connect_and_drop(visit)
    (seconds, first_runs_out), (_, second_runs_out) = server.timers
    assert seconds == 108
    first_runs_out()
    assert visit.upload and not server.closed
    second_runs_out()
    assert visit.upload is None and server.closed == ["session"]


def test_a_visitor_who_is_back_before_any_run_keeps_their_file(server):
    visit = Visit(upload=Upload("mine.csv", b""))
    connect_and_drop(visit)
    server.is_connected = True
    server.timers.pop()[1]()
    assert visit.upload and len(server.timers) == 1
