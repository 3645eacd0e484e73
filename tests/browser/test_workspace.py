"""Work survives what browsers and servers do to it, and stays with its own browser."""

import sys

import pytest
from playwright.sync_api import expect

from posnoise_core.paths import APP_FOLDER
from tests.browser.steps import choose, download, open_tab, settle, upload, verdict

pytestmark = pytest.mark.browser

APP = [sys.executable, "-m", "streamlit", "run", "app.py"]
NOTES = "Notes for the report"


def start_case(page, case, name):
    upload(page, "several files are pooled", {f"{name}.txt": case.questioned.text})
    upload(page, "Or upload (text", {f"{name}{at}.txt": d.text for at, d in enumerate(case.known)})
    expect(verdict(page)).to_contain_text("support for")


def write_note(page, note):
    open_tab(page, "Notes")
    page.get_by_label(NOTES).fill(note)
    page.get_by_label(NOTES).blur()
    expect(verdict(page)).to_contain_text("In use: notes")
    settle(page)


def expect_case(page, side, note):
    expect(verdict(page)).to_contain_text(f"support for {side}")
    open_tab(page, "Notes")
    expect(page.get_by_label(NOTES)).to_have_value(note)


def your_texts(page, count):
    settle(page)
    page.get_by_role("button", name=f"Your texts ({count})").click()
    return page.get_by_test_id("stPopoverBody")


def test_a_reload_in_mid_case_and_a_closed_tab_lose_nothing(page, url, one_author):
    page.goto(f"{url}/case")
    upload(page, "several files are pooled", {"doubt.txt": one_author.questioned.text})
    expect(page.get_by_role("button", name="Your texts (1)")).to_be_visible()
    settle(page)
    page.reload()
    upload(page, "Or upload (text", {f"{at}.txt": d.text for at, d in enumerate(one_author.known)})
    write_note(page, "Seized on Monday.")
    page.reload()
    expect_case(page, "the same author", "Seized on Monday.")

    page.goto("about:blank")
    later = page.context.new_page()
    later.goto(f"{url}/case")
    expect_case(later, "the same author", "Seized on Monday.")


def test_two_tabs_keep_their_own_cases(page, url, one_author, two_authors):
    page.goto(f"{url}/case")
    start_case(page, one_author, "first")
    other = page.context.new_page()
    other.goto(f"{url}/case")
    start_case(other, two_authors, "second")
    write_note(other, "Second.")
    write_note(page, "First.")
    for tab in (page, other):
        tab.reload()
    expect_case(page, "the same author", "First.")
    expect_case(other, "different authors", "Second.")
    choose(page, "Open cases", "second.txt")
    expect_case(page, "different authors", "Second.")


def test_a_link_opens_nothing_in_another_browser(page, browser, url, one_author):
    page.goto(f"{url}/case")
    start_case(page, one_author, "secret")
    assert "case=" in page.url
    with browser.new_context() as context:
        context.add_cookies(page.context.cookies())  # any program on another port is sent these
        stranger = context.new_page()
        stranger.goto(page.url)
        expect(stranger.get_by_text("The verdict appears once")).to_be_visible()
        expect(your_texts(stranger, 0)).to_contain_text("Where your work is")
        assert "secret" not in stranger.content()


def test_a_double_click_removes_one_text_and_can_be_undone(page, url, one_author):
    page.goto(f"{url}/case")
    start_case(page, one_author, "letter")
    texts = your_texts(page, 3)
    texts.get_by_role("button", name="Remove").first.dblclick(delay=150)
    expect(texts).to_contain_text("Removed: letter.txt")
    expect(verdict(page)).to_have_count(0)
    settle(page)
    expect(texts.get_by_text("Removed:")).to_have_count(1)
    texts.get_by_role("button", name="Undo", exact=True).click()
    expect(verdict(page)).to_contain_text("support for the same author")

    texts.get_by_role("button", name="Rename").first.click()
    texts.get_by_label("New name").fill("Exhibit A")
    texts.get_by_label("New name").press("Enter")
    expect(texts.get_by_text("Exhibit A")).to_be_visible()
    page.keyboard.press("Escape")
    write_note(page, "Kept.")
    page.get_by_role("button", name="Close this case").click()
    expect(page.get_by_text("Closed: Exhibit A")).to_be_visible()
    page.get_by_role("button", name="Undo", exact=True).click()
    expect_case(page, "the same author", "Kept.")


@pytest.mark.parametrize("keeps", [True, False])
def test_a_killed_server_brings_back_only_what_was_kept(page, serve, tmp_path, one_author, keeps):
    with serve(APP, "--server.port", APP_FOLDER, tmp_path) as url:
        page.goto(f"{url}/case")
        start_case(page, one_author, "letter")
        if keeps:
            your_texts(page, 3).get_by_text("Keep my work on this computer").click()
            expect(page.get_by_text("Kept on this computer")).to_be_visible()
            page.keyboard.press("Escape")
        write_note(page, "Written after the choice.")
        page.goto("about:blank")
    assert any(path.is_file() for path in tmp_path.rglob("*")) == keeps

    with serve(APP, "--server.port", APP_FOLDER, tmp_path) as url:
        page.goto(f"{url}/case")
        if keeps:  # on another port, the browser is a stranger until it has the code
            texts = your_texts(page, 0)
            texts.get_by_role("button", name="Open it here").click()
            expect(texts.get_by_label("The code")).to_be_visible()
            texts.get_by_label("The code").fill(
                next(tmp_path.rglob("opening code.txt")).read_text()
            )
            texts.get_by_label("The code").press("Enter")
            expect(page.get_by_text("Kept on this computer")).to_be_visible()
            page.goto(f"{url}/case")
            expect_case(page, "the same author", "Written after the choice.")
            your_texts(page, 3).get_by_role("button", name="Delete the copy").click()
        else:
            expect(page.get_by_role("button", name="Your texts (0)")).to_be_visible()
        expect(page.get_by_text("In memory only")).to_be_visible()
        assert not any(path.is_file() and path.stat().st_size for path in tmp_path.rglob("*"))
        page.goto("about:blank")


def test_a_masking_download_holds_the_last_edit(page, url):
    page.goto(f"{url}/compare")
    upload(page, "Or upload", {"letter.txt": "The zebra left."})
    expect(page.locator(".rows .row").first).to_contain_text("The # left.")
    page.get_by_text("Review and edit the text").click()
    page.get_by_label("Changes apply when").fill("So the zebra left.")
    assert download(page, "Download the POSNoise text").read_text() == "So the # left."
