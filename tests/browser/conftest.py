import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from posnoise_core.paths import APP_FOLDER
from tests.browser.steps import PATIENCE
from tools.screenshots import served

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")  # Playwright's event loop would block asyncio in later modules
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(scope="session")
def serve(tagger, tmp_path_factory):
    """Start a server on a free loopback port. `tagger` makes sure that the model is there."""

    def start(command, port_option, folder, data_home=None):
        return served([*command, port_option], folder, data_home or tmp_path_factory.mktemp("home"))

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
