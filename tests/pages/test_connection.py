"""When a departed visitor's files are freed, on a clock that the test moves."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pages.ui.server import connection
from pages.ui.state.uploads.upload import Upload
from pages.ui.state.visit import Visit


@pytest.fixture
def server(monkeypatch):
    server = Mock(is_back=False, timers=[], closed=[])
    server.is_connected, server.end_session = lambda _: server.is_back, server.closed.append
    server.call_later = lambda seconds, job, argument: server.timers.append((seconds, lambda: job(argument)))
    monkeypatch.setattr(connection, "asyncio", SimpleNamespace(get_running_loop=lambda: server))
    monkeypatch.setattr(connection, "streamlit_internals", server)
    return server


def with_a_file():
    visit = Visit(upload=Upload("mine.csv", b""))
    return visit, connection._Session("session", None, visit.forget_files)


def connect_and_drop(session):
    connection._wait_for_return(connection._connect.__wrapped__(session))


def test_a_second_break_has_its_own_time_to_come_back(server):
    visit, session = with_a_file()
    connect_and_drop(session)
    connect_and_drop(session)
    (seconds, first_runs_out), (_, second_runs_out) = server.timers
    assert seconds == 108
    first_runs_out()
    assert visit.upload and not server.closed
    second_runs_out()
    assert visit.upload is None and server.closed == ["session"]


def test_a_visitor_who_is_back_before_any_run_keeps_their_file(server):
    visit, session = with_a_file()
    connect_and_drop(session)
    server.is_back = True
    server.timers.pop()[1]()
    assert visit.upload and len(server.timers) == 1
