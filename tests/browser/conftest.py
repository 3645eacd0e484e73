import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from os import environ

import pytest
from playwright.sync_api import expect, sync_playwright

from posnoise_core.paths import APP_FOLDER
from tests.browser.steps import PATIENCE

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")  # Playwright's event loop would block asyncio in later modules
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(scope="session")
def serve(tagger, tmp_path_factory):
    """Start a server on a free loopback port. `tagger` makes sure that the model is there."""

    @contextmanager
    def start(command, port_option, folder, data_home=None):
        data_home = data_home or tmp_path_factory.mktemp("data_home")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        server = subprocess.Popen(
            [*command, port_option, str(port)],
            cwd=folder,
            env=environ | {"STREAMLIT_SERVER_HEADLESS": "true", "XDG_DATA_HOME": str(data_home)},
        )
        try:
            for _ in range(600):
                with socket.socket() as client:
                    if server.poll() is not None or client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()
            server.wait()

    return start


@pytest.fixture(scope="module")
def url(serve):
    command = [sys.executable, "-m", "streamlit", "run", "app.py"]
    with serve(command, "--server.port", APP_FOLDER) as url:
        yield url


@pytest.fixture
def page(browser):
    """A new visitor, whose browser must ask for nothing but the app."""
    foreign, errors = [], []

    def block(route):
        foreign.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1366, "height": 1100}) as context:
        context.route(lambda url: not url.startswith("http://127.0.0.1:"), block)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", errors.append)
        yield page
        assert page.get_by_test_id("stException").count() == 0
    assert (foreign, errors) == ([], [])
