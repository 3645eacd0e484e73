"""Retake the manual's screenshots, by following its guides in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import FilePayload, Locator, Page, expect, sync_playwright

from posnoise_core.paths import APP_FOLDER
from posnoise_core.teaching.practice import practice_files

IMAGES = APP_FOLDER / "docs/images"
_MILLISECONDS_TO_WAIT = 120_000


def follow_the_guides(page: Page, url: str, folder: Path) -> None:
    """Each step waits for what its guide says will appear."""

    def save(name: str, part: Locator | Page) -> None:
        _settle(page)
        page.mouse.move(0, 0)
        # A palette makes the file a third as large.
        Image.open(BytesIO(part.screenshot())).convert("RGB").quantize(128).save(
            folder / f"{name}.png"
        )

    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(url)
    expect(page.get_by_role("button", name="Download the practice files")).to_be_visible()
    save("start", page)
    page.get_by_role("link", name="What does masking hide").click()
    expect(page.locator(".rows")).to_contain_text("This # we begin")
    save("compare", page)

    page.set_viewport_size({"width": 1280, "height": 3000})
    page.get_by_role("link", name="Verify a case").click()
    _upload(page, "several files are pooled", "case/questioned.docx")
    _upload(page, "Or upload (text", "case/known 1.docx", "case/known 2.docx")
    verdict = page.locator(".st-key-verdict")
    expect(verdict).to_contain_text("title page, reference list")
    save("case-texts", page.locator(".st-key-case_texts"))
    save("case-verdict", verdict)
    page.get_by_text("Review and edit the texts").click()
    expect(page.locator(".sheet")).to_contain_text("History 101")
    save("case-review", page.get_by_test_id("stExpander").filter(has_text="Review and edit"))
    page.get_by_text("Review and edit the texts").click()
    page.get_by_role("tab", name="Your population").click()
    _upload(page, "by other authors", "case/other writers.zip")
    expect(verdict).to_contain_text("your 12 reference authors")
    save("case-population", verdict)

    page.goto(f"{url}/screen")
    _upload(page, "The new submissions", "class/new submissions.zip")
    _upload(page, "earlier work", "class/earlier work.zip")
    _settle(page)
    page.get_by_text("Who handed in what: 14 students matched").click()
    save("class-matching", page.get_by_test_id("stExpander").filter(has_text="Who handed in"))
    page.get_by_role("button", name="Screen the class").click()
    expect(page.locator(".st-key-result")).to_contain_text("1 of 14 submissions flagged")
    save("class-result", page.locator(".st-key-result"))

    page.goto(f"{url}/rank")
    _upload(page, "Or upload", "choice/disputed.docx")
    _upload(page, "The candidates' known texts", "choice/candidates.zip")
    _settle(page)
    page.get_by_role("button", name="Rank the candidates").click()
    expect(page.locator(".st-key-result")).to_contain_text("the style points to Coolidge")
    save("choice-result", page.locator(".st-key-result"))


def _settle(page: Page) -> None:
    page.wait_for_timeout(500)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.wait_for_timeout(700)


def _upload(page: Page, label: str, *paths: str) -> None:
    _settle(page)
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=label).first
    uploader.locator("input[type=file]").set_input_files(
        [
            FilePayload(name=Path(p).name, mimeType="text/plain", buffer=practice_files()[p])
            for p in paths
        ]
    )


@contextmanager
def served(command: list[str], folder: Path, data_home: Path) -> Iterator[str]:
    """The app on a free loopback port. `command` ends in the option for the port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {"STREAMLIT_SERVER_HEADLESS": "true", "XDG_DATA_HOME": str(data_home)}
    server = subprocess.Popen([*command, str(port)], cwd=folder, env=os.environ | settings)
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


if __name__ == "__main__":
    expect.set_options(timeout=_MILLISECONDS_TO_WAIT)
    start = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.port"]
    with (
        tempfile.TemporaryDirectory() as home,
        served(start, APP_FOLDER, Path(home)) as address,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        follow_the_guides(browser.new_page(), address, IMAGES)
