"""Where the app's files are, how it is started, and whom it answers."""

from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit.web import cli

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the app inside the package; in a checkout it lies beside it.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_FOLDER / "assets"


def serve(port: int | None) -> None:
    options = [] if port is None else [f"--server.port={port}"]
    cli.main(["run", str(APP_FOLDER / "app.py"), *options], prog_name="streamlit")


class OwnOriginOnly:
    """Refuse WebSockets that other sites open.

    Streamlit refuses them too, but first asks an outside service for this machine's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not _is_own(Headers(scope=scope)):
            await send({"type": "websocket.close", "code": 1008})
        else:
            await self._app(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    origin = headers.get("origin")
    return (
        origin is None
        or urlsplit(origin).netloc == headers.get("host")
        or origin in st.get_option("server.corsAllowedOrigins")
    )
