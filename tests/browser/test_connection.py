"""A visit outlasts its connection. No test here waits for a time to pass."""

import requests
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

from tests.client import Client
from tests.proxy import Proxy
from tests.server import free_port, streamlit_server

TABLE = b"x,y\n1,2\n2,5\n4,7\n"


def is_connected(visitor, connected=True):
    app = expect(visitor.page.get_by_test_id("stApp"))
    check = app.to_have_attribute if connected else app.not_to_have_attribute
    check("data-test-connection-state", "CONNECTED", timeout=90_000)  # a browser waits ever longer between its tries


def cut(visitor, proxy):
    proxy.cut()
    is_connected(visitor, False)


def mend(visitor, proxy):
    """The run that follows a reconnection may not have begun when this returns, as for a quick visitor."""
    proxy.mend()
    is_connected(visitor)


def test_settings_outlast_a_long_break_and_a_restart(arrive, server):
    port = free_port()
    with Proxy(port) as proxy:
        with streamlit_server("--server.disconnectedSessionTTL", "0", port=port):  # so every break is a long one
            visitor = (
                arrive(proxy.url).open("/?data=cars").upload(TABLE).type("Steps (iterations)", "7").sees("after 7")
            )
            cut(visitor, proxy)
            mend(visitor, proxy)
            visitor.sees("Upload the same file").go("Normal equation").upload(TABLE).sees("mine.csv")
            expect(visitor.box("Steps (iterations)")).to_have_value("7")
            visitor.choose("Data set", "Auto MPG").sees("Auto MPG")
            cut(visitor, proxy)
        proxy.to_port = port_of(server)  # another process, which has never heard of this visit
        mend(visitor, proxy)
        visitor.type("Steps (iterations)", "9").sees("after 9").sees("Auto MPG")
        visitor.page.goto("about:blank")


def test_an_edit_that_arrives_with_a_visits_first_run_is_kept(server):
    with Client.connected(server, "normal_equation", "data=cars&iters=7") as before:
        before.rerun()
    with Client.connected(server, before.page, before.query) as rebuilt:
        rebuilt.rerun(WidgetState(id=before.widgets["Steps (iterations)"], string_value="9"))
        while "iters=9" not in rebuilt.query:  # the replay is a run of its own
            while not (message := rebuilt._receive()).HasField("script_finished"):
                rebuilt.query = message.page_info_changed.query_string or rebuilt.query
    assert "data=cars" in rebuilt.query


def test_an_upload_outlasts_short_breaks(arrive, server):
    with Proxy(port_of(server)) as proxy:
        visitor = arrive(proxy.url).open("/?iters=5").upload(TABLE)
        for steps in "7", "8":
            cut(visitor, proxy)
            mend(visitor, proxy)
            visitor.type("Steps (iterations)", steps).sees(f"after {steps}").sees("mine.csv")
        visitor.page.goto("about:blank")


def test_a_download_outlasts_other_visitors_runs(server):
    with Client.connected(server, "scaling", "data=longley&scaling_view=ranges") as client:
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = client.page, client.query
        client.socket.send(request.SerializeToString())
        file_ids = []
        while not (message := client._receive()).HasField("script_finished"):
            client.session = message.new_session.initialize.session_id or client.session
            file_ids.append(message.delta.new_element.download_button.deferred_file_id)
        request = BackMsg()
        request.backend_operation_request.session_id = client.session
        request.backend_operation_request.deferred_file.file_id = max(file_ids)
        client.socket.send(request.SerializeToString())
        while not (message := client._receive()).HasField("backend_operation_response"):
            pass
        with Client.connected(server, "lessons") as other:
            for _ in range(4):
                other.rerun()
        url = message.backend_operation_response.deferred_file.url
        assert requests.get(server.url + url).text.count("\n") == 1 + 16


def port_of(server):
    return int(server.url.rpartition(":")[2])
