"""The start page, the guides, the seminar's links, the glossary and saved figures."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import download, settle, verdict
from tools import screenshots

pytestmark = pytest.mark.browser


def test_the_guides_can_be_followed_and_have_their_pictures(page, url, tmp_path):
    screenshots.follow_the_guides(page, url, tmp_path)
    taken, shown = ({p.name for p in f.glob("*.png")} for f in (tmp_path, screenshots.IMAGES))
    assert taken == shown


def test_a_text_pasted_on_the_start_page_is_masked_without_a_click(page, url):
    page.goto(url)
    page.get_by_label("Paste a text").fill("The zebra slept.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".rows")).to_contain_text("The # Ø.")


def test_the_worksheets_link_opens_its_exercise_and_a_term_its_meaning(page, url):
    page.goto(f"{url}/seminar?exercise=3")
    expect(verdict(page)).to_contain_text("support for the same author")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="population", exact=True).click()
    heading = opened.value.get_by_role("heading", name="Population")
    expect(heading).to_be_in_viewport()
    opened.value.wait_for_timeout(1500)
    assert heading.bounding_box()["y"] >= page.get_by_test_id("stHeader").bounding_box()["height"]


def test_learn_keeps_its_step_and_its_chart_can_be_saved(page, url):
    page.goto(f"{url}/learn")
    page.get_by_role("tab", name="What a flag means").click()
    page.get_by_role("link", name="Screen a class →").click()
    expect(page.get_by_role("heading", name="Screen a class")).to_be_visible()
    page.get_by_role("link", name="Learn").click()
    expect(page.get_by_test_id("stPlotlyChart")).to_contain_text("Honest, flagged: 10")
    assert Image.open(download(page, "Download as PNG")).width == 2000
    drawing = ElementTree.parse(download(page, "Download as SVG")).getroot()
    assert "Honest, flagged: 10" in drawing.itertext()


def test_a_words_tooltip_stays_clear_of_the_top_bar(page, url):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{url}/compare")
    word = page.locator(".rows .unit").first
    expect(word).to_have_text("This")
    settle(page)
    bar = page.get_by_test_id("stHeader").bounding_box()["height"]
    distance = word.bounding_box()["y"] - bar - 10
    page.get_by_test_id("stMain").evaluate("(main, by) => main.scrollBy(0, by)", distance)
    word.hover()
    assert page.locator(".tip").bounding_box()["y"] >= bar
