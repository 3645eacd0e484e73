"""How the app is started, and whom it answers."""

import re
import sys
from collections.abc import Mapping
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.web import cli

from posnoise_core.paths import APP_FOLDER

_LOOPBACK = {"localhost", "127.0.0.1", "::1", "[::1]"}
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'"


def serve(port: int | None) -> None:
    options = [] if port is None else [f"--server.port={port}"]
    cli.main(["run", str(APP_FOLDER / "app.py"), *options], prog_name="streamlit")


def keep_uploads_in_memory() -> None:
    """Stop Starlette from writing uploads over a megabyte to a temporary file."""
    MultiPartParser.spool_max_size = sys.maxsize


def serves_only_this_machine(headers: Mapping[str, str]) -> bool:
    """Tell whether the server's settings and this request are both local only."""
    hosts = st.get_option("server.allowedHosts") or ()
    names = {st.get_option("server.address"), *hosts, urlsplit(f"//{headers.get('Host')}").hostname}
    is_proxied = st.get_option("server.corsAllowedOrigins") or any(map(headers.get, _PROXY_HEADERS))
    return names <= _LOOPBACK and not is_proxied


def is_secret(value: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{64}", value))


class OwnOriginOnly:
    """Forbid the page to load from other sites, and refuse WebSockets that other sites open.

    Streamlit refuses those too, but first asks an outside service for this machine's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = _POLICY
            await send(message)

        if scope["type"] == "websocket" and not _is_own(Headers(scope=scope)):
            await send({"type": "websocket.close", "code": 1008})
        else:
            await self._app(scope, receive, guarded)


def _is_own(headers: Headers) -> bool:
    origin = headers.get("origin")
    return (
        origin is None
        or urlsplit(origin).netloc == headers.get("host")
        or origin in st.get_option("server.corsAllowedOrigins")
    )
