"""The `linreg` command, through Streamlit's own reading of its config. Only the last tests start a server."""

import os
import re
import sys
from unittest import mock

import pytest
import requests
import streamlit as st
from streamlit import config, net_util, runtime
from streamlit.web import bootstrap, cli
from streamlit.web.server.server_util import is_url_from_allowed_origins
from streamlit.web.server.starlette.starlette_server import UvicornRunner

from linreg import launcher
from tests.client import Client
from tests.server import linreg_server


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs a command up to where the server would start, and gives the script's arguments. All is restored after."""
    for name in "home", "work":
        (tmp_path / name / ".streamlit").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "work")
    for name in "_config_options", "_main_script_path":
        monkeypatch.setattr(config, name, None)
    monkeypatch.setattr(net_util, "get_external_ip", net_util.get_external_ip.__wrapped__)
    monkeypatch.setattr(net_util, "get_internal_ip", net_util.get_internal_ip)
    monkeypatch.setattr(net_util, "_internal_ip", None)
    monkeypatch.setattr(bootstrap, "run", mock.Mock())
    monkeypatch.setattr(bootstrap, "_prepare_asgi_app_run_context", mock.Mock())
    monkeypatch.setattr(runtime, "exists", lambda: False)
    monkeypatch.setattr(UvicornRunner, "run", mock.Mock())

    def launch(*words, main=launcher.main):
        monkeypatch.setattr(sys, "argv", ["linreg", *words])
        try:
            main()
        except SystemExit as stop:
            return stop.code
        return sys.argv[1:]

    with mock.patch.dict(os.environ, dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path / "home")), clear=True):
        yield launch


def write(folder, text):
    (folder / ".streamlit" / "config.toml").write_text(text)


def options(*names):
    return [st.get_option(name) for name in names]


def test_with_no_config_it_is_private(launch):
    assert launch() == []
    assert options("server.address", "server.fileWatcherType") == ["127.0.0.1", "none"]
    assert options("browser.gatherUsageStats", "client.showErrorDetails") == [False, "none"]


@pytest.mark.parametrize("sources", [1, 2, 3, 4])
def test_flags_beat_the_environment_then_the_working_folder_then_home_then_ours(launch, tmp_path, sources):
    write(tmp_path / "home", 'server.maxUploadSize = 1\nserver.address = "127.0.0.11"\nrunner.postScriptGC = true')
    flags = []
    if sources >= 2:
        write(tmp_path / "work", '[server]\nmaxUploadSize = 2\naddress = "127.0.0.12"')
    if sources >= 3:
        os.environ.update(STREAMLIT_SERVER_MAX_UPLOAD_SIZE="3", STREAMLIT_SERVER_ADDRESS="127.0.0.13")
    if sources >= 4:
        flags = ["--server.maxUploadSize", "4", "--host", "127.0.0.14"]
    assert launch(*flags) == []
    assert options("server.maxUploadSize", "server.address") == [sources, f"127.0.0.1{sources}"]
    assert options("runner.postScriptGC", "browser.gatherUsageStats") == [True, False]


def test_a_hosts_colour_serves_both_themes_unless_it_gives_one_its_own(launch, tmp_path):
    write(tmp_path / "work", '[theme]\nprimaryColor = "#aa0000"\n[theme.dark]\nprimaryColor = "#ff8888"')
    launch()
    assert options("theme.light.primaryColor", "theme.dark.primaryColor") == ["#aa0000", "#ff8888"]


def test_every_option_has_the_variable_that_streamlit_reads():
    for name, option in config._config_options_template.items():
        assert launcher._variable(name) == option.env_var


def test_a_file_may_stand_among_the_flags(launch, tmp_path):
    table = tmp_path / "work" / "my table.csv"
    table.write_text("x,y\n1,2\n2,5\n")
    words = "--server.baseUrlPath", "lab", table.name, "--port", "8600", "--headless", "--client.showErrorDetails=full"
    assert launch(*words) == ["--open", str(table.resolve()), "my table.csv"]
    assert options("server.baseUrlPath", "server.port", "server.headless") == ["lab", 8600, True]
    assert options("client.showErrorDetails") == ["full"]


def test_mistakes_are_named(launch, tmp_path, capsys):
    assert launch("absent.csv") == 2
    assert "there is no file called absent.csv" in capsys.readouterr().err
    assert launch("--server.prot", "1") == 2
    assert "--server.prot" in capsys.readouterr().err
    (tmp_path / "work" / "marks.csv").write_text("hours,score\n1,2\n2,5\n")
    assert launch("marks.csv", "--target", "mark") == 2
    assert "'hours' and 'score'" in capsys.readouterr().err
    write(tmp_path / "home", "[server")
    assert str(tmp_path / "home" / ".streamlit" / "config.toml") in launch()


@pytest.mark.parametrize("ours", [True, False])
def test_it_asks_nobody_for_its_address_where_streamlit_alone_would(launch, ours):
    flags = "--server.address", "0.0.0.0", "--server.headless", "true"
    with mock.patch("requests.get") as request, mock.patch("socket.socket") as socket:
        request.return_value.text = "unknown"
        socket.return_value.__enter__.return_value.getsockname.return_value = ["127.0.0.2"]
        if ours:
            launch(*flags)
        else:
            launch("run", str(launcher._APP_FOLDER / "app.py"), *flags, main=cli.main)
        bootstrap._print_url(False)
        assert not is_url_from_allowed_origins("https://another.example")
    assert (request.called, socket.called) == (not ours, not ours)


@pytest.fixture(scope="module")
def teachers_server(tmp_path_factory):
    """It starts in a folder whose config sets every option of ours."""
    table = tmp_path_factory.mktemp("class") / "marks.csv"
    table.write_text("hours,score,age\n1,2,19\n2,5,22\n4,7,20\n5,11,24\n")
    with linreg_server(str(table), "--target", "score", "--title", "Our exam") as server:
        yield server
        assert "Traceback" not in server.log


@pytest.mark.parametrize(("query", "table"), [("", "Our exam"), ("iters=7", "Ames houses"), ("data=cars", "Auto MPG")])
def test_only_the_bare_address_opens_the_teachers_table(teachers_server, query, table):
    with Client.connected(teachers_server, "", query) as client:
        client.rerun()
        assert table in client.context and client.gathers_statistics is False
        assert ("target=c2" in client.query) == (table == "Our exam")
        assert "is a guess" not in str(client.drawn)


def test_scripts_are_sent_compressed_to_those_who_accept_that(teachers_server):
    script = re.search(r'src="\.(/static/js/[^"]+)"', requests.get(teachers_server.url).text)[1]
    plain = requests.get(teachers_server.url + script, headers={"Accept-Encoding": "identity"})
    for _ in "first", "kept":
        packed = requests.get(teachers_server.url + script)
        assert packed.content == plain.content and int(packed.headers["content-length"]) < len(plain.content) / 3
        assert all(packed.headers[name] == plain.headers[name] for name in ("content-type", "cache-control"))
    assert "text/html" in requests.get(f"{teachers_server.url}/static/js/absent.js").headers["content-type"]
