"""How the app is started, and whom it answers."""

import sys
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.web import cli

from posnoise_core.paths import APP_FOLDER

_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'"


def serve(port: int | None) -> None:
    options = [] if port is None else [f"--server.port={port}"]
    cli.main(["run", str(APP_FOLDER / "app.py"), *options], prog_name="streamlit")


def keep_uploads_in_memory() -> None:
    """Starlette would write any upload over a megabyte to a temporary file."""
    MultiPartParser.spool_max_size = sys.maxsize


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
