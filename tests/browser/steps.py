"""What a user does in the browser."""

from playwright.sync_api import expect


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
    settle(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()
