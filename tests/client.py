"""A visitor without a browser, speaking the browser's protocol to a real server."""

import re
import time
from contextlib import contextmanager

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect


class Client:
    def __init__(self, url: str, socket: ClientConnection, page: str, query: str) -> None:
        self.url, self.socket, self.page, self.query = url, socket, page, query
        self.widgets: dict[str, str] = {}
        self.drawn: list[ForwardMsg] = []  # the last run's elements and containers
        self.kept: dict[str, ForwardMsg] = {}  # its large ones, which the server need not send to a browser again
        self.session = self.context = ""
        self.gathers_statistics = None
        self.refusals: list[str] | None = None  # given a list, the app's refusals go there and raise no error

    @classmethod
    @contextmanager
    def connected(cls, server, page="", query=""):
        address = server.url.replace("http", "ws") + "/_stcore/stream"
        with connect(address, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
            yield cls(server.url, socket, page, query)

    def rerun(self, *changed: WidgetState) -> float:
        """Seconds until the whole page has arrived."""
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self.query
        request.rerun_script.widget_states.widgets.extend(changed)
        self.kept = {message.hash: message for message in self.drawn if message.metadata.cacheable}
        request.rerun_script.cached_message_hashes.extend(self.kept)
        began, self.context, self.drawn = time.perf_counter(), "", []
        self.socket.send(request.SerializeToString())
        while (kind := (message := self._receive()).WhichOneof("type")) != "script_finished":
            if kind == "delta":
                self.drawn.append(message)
            if kind == "new_session":
                self.session = message.new_session.initialize.session_id
                self.gathers_statistics = message.new_session.config.gather_usage_stats
            elif kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "delta" and (element := message.delta.new_element).WhichOneof("type"):
                content = getattr(element, element.WhichOneof("type"))
                is_refusal = "lr-notice lr-error" in element.html.body
                if is_refusal and self.refusals is not None:
                    self.refusals.append(element.html.body)
                elif is_refusal or element.HasField("exception"):
                    raise RuntimeError(f"A visitor met an error: {content}")
                if hasattr(content, "id") and hasattr(content, "label"):
                    self.widgets[content.label] = content.id
                if line := re.search(r'lr-lead"><p[^>]*>(.*?)</p>', element.html.body):
                    self.context = re.sub("<[^>]*>", "", line[1])
        return time.perf_counter() - began

    def upload(self, name: str, content: bytes) -> float:
        request = BackMsg()
        request.file_urls_request.request_id, request.file_urls_request.session_id = name, self.session
        request.file_urls_request.file_names.append(name)
        began = time.perf_counter()
        self.socket.send(request.SerializeToString())
        while not (message := self._receive()).HasField("file_urls_response"):
            pass
        (urls,) = message.file_urls_response.file_urls
        with requests.Session() as web:
            token = web.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            sent = web.put(self.url + urls.upload_url, files={"file": (name, content)}, headers={"X-Xsrftoken": token})
            sent.raise_for_status()
        state = WidgetState(id=self.widgets["Or upload your own"])
        state.file_uploader_state_value.uploaded_file_info.add(name=name, file_id=urls.file_id, file_urls=urls)
        self.rerun(state)
        return time.perf_counter() - began

    def change_iterations(self, steps: int) -> float:
        return self.rerun(WidgetState(id=self.widgets["Steps (iterations)"], string_value=str(steps)))

    def _receive(self) -> ForwardMsg:
        message = ForwardMsg.FromString(self.socket.recv(timeout=180, decode=False))
        return self.kept[message.ref_hash] if message.ref_hash else message
