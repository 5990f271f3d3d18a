"""The web server of the `linreg` command: Streamlit's own, with its scripts and styles sent compressed.

The launcher runs this file by its path, because `pages` cannot be imported before a server exists.
"""

import asyncio
import gzip
import logging
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class CompressedFiles:
    """Compresses each of Streamlit's scripts and styles once, and gives every visitor those same bytes.

    Their names hold a hash of their contents, so a name never comes to mean another file.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._responses: dict[str, Response] = {}
        self._compressing = asyncio.Lock()  # a class that arrives together waits for one compression

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if _wants_a_compressed_file(scope) and (response := await self._response(scope, receive)):
            await response(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _response(self, scope: Scope, receive: Receive) -> Response | None:
        path = scope["path"]
        if path not in self._responses:
            async with self._compressing:
                if path not in self._responses and (response := await self._compress(scope, receive)):
                    self._responses[path] = response
        return self._responses.get(path)

    async def _compress(self, scope: Scope, receive: Receive) -> Response | None:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app({**scope, "headers": []}, receive, keep)
        start, *parts = messages
        headers = MutableHeaders(raw=start["headers"])
        if start["status"] != 200 or "immutable" not in headers.get("cache-control", ""):  # there is no such file
            return None
        body = await asyncio.to_thread(gzip.compress, b"".join(part["body"] for part in parts))
        kept = {name: headers[name] for name in ("content-type", "cache-control")}
        return Response(body, headers=kept | {"content-encoding": "gzip", "vary": "accept-encoding"})


def _wants_a_compressed_file(scope: Scope) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET":
        return False
    folder = scope["path"].rpartition("/")[0].removeprefix(_base_path())
    return folder in ("/static/js", "/static/css") and "gzip" in Headers(scope=scope).get("accept-encoding", "")


def _base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


@asynccontextmanager
async def _opening_a_browser(app: st.App) -> AsyncIterator[None]:
    if not st.get_option("server.headless"):
        scheme = "https" if st.get_option("server.sslCertFile") else "http"
        address = st.get_option("server.address")
        host = "localhost" if address in ("0.0.0.0", "::") else f"[{address}]" if ":" in address else address
        url = f"{scheme}://{host}:{st.get_option('server.port')}{_base_path()}"
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)
    yield


def _never_look_up_this_machines_address() -> None:
    """Streamlit asks outside hosts for it, at the start and when another site connects. No option stops that."""
    try:
        from streamlit import net_util

        for name in "get_external_ip", "get_internal_ip":
            getattr(net_util, name)
            setattr(net_util, name, lambda: None)
    except (ImportError, AttributeError) as error:
        logging.getLogger(__name__).warning("This Streamlit may look up the machine's address: %s", error)


def serve(script: str, arguments: list[str]) -> None:
    _never_look_up_this_machines_address()
    sys.argv = [script, *arguments]  # Streamlit looks for the app's config beside the first of these
    st.App(script, middleware=[Middleware(CompressedFiles)], lifespan=_opening_a_browser).run()
