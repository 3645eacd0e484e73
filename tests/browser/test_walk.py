"""The masking pages in Chromium. Screenshots are left in pytest's temporary folder."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose, settle, upload

pytestmark = pytest.mark.browser

LETTER = "Of course, the people don’t sell 12 zebras in May."


def open_compare(page, url):
    page.goto(f"{url}/compare")
    expect(panes(page).first).to_contain_text("This week we begin")
    return page


def panes(page):
    return page.locator(".rows .row").first.locator(".pane")


def test_a_deep_link_to_a_cold_server_has_the_navigation(page, url):
    page.goto(f"{url}/case")
    expect(page.get_by_role("heading", name="Verify a case")).to_be_visible()
    expect(page.get_by_role("link", name="Residual topics")).to_be_visible()


def test_uploaded_files_go_through_all_three_pages(page, url, one_author, tmp_path):
    def screenshot(name):
        settle(page)
        page.screenshot(path=tmp_path / f"{name}.png")

    open_compare(page, url)
    files = {"doubt.txt": one_author.questioned.text, "blank.txt": " ", "letter.txt": LETTER}
    upload(page, "Or upload", files)
    expect(page.get_by_text("blank.txt: is empty")).to_be_visible()
    masked = "Of course, the # don’t Ø µ # in May."
    expect(panes(page)).to_have_text([LETTER, masked, "Of *, the people *’* * # * in May."])
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the POSNoise text").click()
    assert download.value.suggested_filename == "letter.posnoise.txt"
    assert Path(download.value.path()).read_text("utf-8") == masked
    screenshot("compare")

    page.get_by_role("link", name="Verify a case").click()
    choose(page, "Questioned text", "doubt.txt")
    upload(page, "Or upload (text", {f"{d.name[-4:]}.txt": d.text for d in one_author.known})
    expect(page.locator(".st-key-verdict")).to_contain_text("support for the same author")
    page.get_by_role("tab", name="Published methods").click()
    expect(page.locator(".st-key-method_verdict")).to_contain_text("Points to the same author")
    expect(page.locator(".st-key-grid")).to_contain_text("Needs reference texts")
    page.get_by_test_id("stRadio").get_by_text("TextDistortion").click()
    expect(page.locator(".st-key-method_verdict")).to_contain_text("TextDistortion DV-SA, k = 170")
    screenshot("case")

    page.get_by_role("link", name="Residual topics").click()
    expect(page.get_by_text("Masking is not anonymisation")).to_be_visible()
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text("letter.txt")
    expect(page.get_by_alt_text("Word cloud for")).to_have_count(7)
    expect(page.get_by_test_id("stDataFrame")).to_contain_text("Listed word, perhaps a name")
    screenshot("residual_topics")

    page.get_by_role("link", name="Verify a case").click()
    expect(page.locator(".st-key-verdict")).to_contain_text("support for the same author")


def test_the_panes_are_linked_and_follow_the_settings(page, url):
    open_compare(page, url).get_by_label("Paste a text").fill(LETTER)
    page.keyboard.press("Control+Enter")
    expect(panes(page).first).to_have_text(LETTER)
    settle(page)

    panes(page).first.get_by_text("course").hover()
    expect(page.locator(".linked")).to_have_text(["course", "course", "*"])
    expect(page.locator(".tip")).to_contain_text("kept, transitional phrase “of course”")
    page.locator(".scroller").press("ArrowLeft")
    expect(page.locator(".linked")).to_have_text(["Of"] * 3)
    page.get_by_role("button", name="Topic word kept").click()
    expect(page.locator(".picked")).to_have_text(["people"])

    page.get_by_text("Show only where the two differ").click()
    differing = page.locator(".only-differences .pane:first-child .differs")
    expect(differing).to_have_text(["course", "people", "don’t"])
    settle(page)
    page.get_by_role("radio", name="DV-MA").click()
    expect(panes(page).last).to_have_text("Of ******, the people ***’* **** ## ****** in May.")
    settle(page)
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".titles")).to_contain_text("DV-MA, k = 180")


def test_scrolling_moves_all_panes_and_survives_a_new_k(page, url):
    scroller = open_compare(page, url).locator(".scroller")
    settle(page)
    scroller.evaluate("element => element.scrollTop = 400")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".titles")).to_contain_text("k = 180")
    (top,) = {pane.bounding_box()["y"] for pane in panes(page).all()}
    assert top < scroller.bounding_box()["y"] - 200


def test_a_users_word_list_and_edits_change_the_masking(page, url):
    open_compare(page, url).get_by_text("Use your own word list").click()
    upload(page, "one word or phrase on each line", {"mine.txt": "WEEK\r\n"})
    expect(panes(page).nth(1)).to_contain_text("This week we Ø")
    settle(page)
    page.get_by_role("button", name="Back to the built-in list").click()
    expect(panes(page).nth(1)).to_contain_text("This # we begin")
    settle(page)
    page.get_by_text("Review and edit the text").click()
    page.get_by_label("Changes apply when").fill("The zebra left.")
    page.get_by_text(
        "Review and edit the text"
    ).click()  # closing the panel must not lose the change
    expect(panes(page).nth(1)).to_have_text("The # left.")


def test_markup_in_texts_and_file_names_stays_text(page, url):
    text = '<img src="/planted"> ![x](/planted) **bold**'
    name = "![x](planted) **a**"
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    upload(open_compare(page, url), "Or upload", {f"{name}.txt": text, f"{name}.pdf": text})
    expect(panes(page).first).to_have_text(text)
    expect(page.get_by_text(f"{name}.pdf: is damaged")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Your texts (1)").click()
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text(f"{name}.txt")
    page.get_by_role("link", name="Residual topics").click()
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text(name)
    settle(page)
    assert not [request for request in requests if "planted" in request]


def test_rows_far_down_a_long_text_get_their_words_when_reached(page, url):
    text = "\n\n".join([*["The people left."] * 300, "Of course, the last zebra stayed."])
    upload(open_compare(page, url), "Or upload", {"long.txt": text})
    last = page.locator(".rows .row").last
    expect(last.locator(".pane").nth(1)).to_have_text("Of course, the last # Ø.")
    settle(page)
    page.get_by_role("button", name="Transitional phrase").click()
    last.scroll_into_view_if_needed()
    expect(last.locator(".picked")).to_contain_text(["Of", "course", "Of"])
    last.get_by_text("zebra").hover()
    expect(page.locator(".linked")).to_have_text(["zebra", "#", "*"])
