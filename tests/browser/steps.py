"""What a user does in the browser."""

from pathlib import Path

from playwright.sync_api import expect

# In milliseconds. The browser shares two cores with the server and with other tests.
PATIENCE = 90_000


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode("cp1252")


def upload(page, label, files):
    payloads = [
        {"name": name, "mimeType": "text/plain", "buffer": as_bytes(text)}
        for name, text in files.items()
    ]
    settle(page)
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=label)
    uploader.first.locator("input[type=file]").set_input_files(payloads)


def settle(page):
    page.wait_for_timeout(300)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def choose(page, label, option):
    """A page that still scrolls or grows can close the list, so it must be at rest first."""
    box = page.get_by_role("combobox", name=label)
    expect(box).to_be_visible()
    settle(page)
    box.scroll_into_view_if_needed()
    settle(page)
    box.click()
    page.get_by_role("option", name=option).click()


def verdict(page):
    return page.locator(".st-key-verdict")


def download(page, label):
    settle(page)
    with page.expect_download(timeout=PATIENCE) as started:
        page.get_by_role("button", name=label).click()
    return Path(started.value.path())


def open_tab(page, name):
    settle(page)
    page.get_by_role("tab", name=name).click()
    settle(page)


class SlowLine:
    """Holds back the server's messages, as a slow network or a busy browser does."""

    def __init__(self, page):
        self.page, self.held, self.is_holding, self.start = page, [], False, 0
        page.route_web_socket("**/stream", self._connect)

    def _connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self._receive)

    def _receive(self, message):
        (self.held.append if self.is_holding else self.socket.send)(message)

    def hold(self):
        self.is_holding, self.start = True, len(self.held)

    def wait_until_held(self, words):
        for _ in range(900):
            if any(words in message for message in self.held[self.start :]):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"The server did not send {words}")

    def release(self):
        while self.held:
            self.socket.send(self.held.pop(0))
        self.is_holding = False
