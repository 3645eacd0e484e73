"""Each job on many texts, from its example through an upload to a download and a case."""

import openpyxl
import pytest
from playwright.sync_api import expect

from posnoise_core.intake.readers.archives import zipped
from posnoise_core.teaching import example_collections
from tests import classes
from tests.browser.steps import choose, download, settle, upload, verdict
from tests.reports import pdf_text

pytestmark = pytest.mark.browser


def result(page):
    return page.locator(".st-key-result")


def press(page, label):
    settle(page)
    page.get_by_role("button", name=label, exact=True).click()


def open_as_case(page):
    press(page, "Open as a case")
    expect(verdict(page)).to_contain_text("Likelihood ratio")


def test_a_class(page, url):
    page.goto(f"{url}/screen")
    expect(result(page)).to_contain_text("1 of 14 submissions flagged")
    students = classes.texts()
    pattern = "{name}_{number}_assignsubmission_file/essay.txt"
    upload(page, "The new submissions", {"Essay 3.zip": classes.export(pattern, students, 0)})
    expect(page.get_by_text("Now add the earlier work.")).to_be_visible()
    students["Calvin"] = students.pop("Coolidge")
    for number in (1, 2):
        upload(
            page, "earlier work", {f"{number}.zip": classes.export("{name}.txt", students, number)}
        )
    expect(page.get_by_text("13 students matched, 3 to check")).to_be_visible()
    choose(page, "Files to correct", "1.zip/Calvin.txt")
    page.keyboard.press("Escape")
    choose(page, "They belong to", "Coolidge")
    press(page, "Correct")
    expect(page.get_by_text("14 students matched, 1 to check")).to_be_visible()
    press(page, "Screen the class")
    expect(result(page)).to_contain_text("of 14 submissions flagged")
    with download(page, "As a spreadsheet").open("rb") as file:
        assert openpyxl.load_workbook(file)["Students"]["B2"].value == "Coolidge"
    assert "Wilson" not in pdf_text(download(page, "own report").read_bytes())
    open_as_case(page)
    expect(verdict(page)).to_contain_text("population: The classmates")
    report = " ".join(pdf_text(download(page, "Download the report").read_bytes()).split())
    assert "one piece of evidence, not two" in report


def test_suspects(page, url):
    page.goto(f"{url}/rank")
    expect(result(page)).to_contain_text("one of these 5")
    questioned, files = example_collections.candidates()
    upload(page, "several files are pooled", {"letter.txt": questioned.text.encode()})
    upload(page, "known texts", {"suspects.zip": zipped(dict(files[2:]))})
    press(page, "Rank the candidates")
    expect(result(page)).to_contain_text("one of these 4, the style points to Wilson")
    with page.expect_download() as started:
        press(page, "Download the report")
    assert started.value.suggested_filename == "letter report.pdf"
    assert "1 Wilson" in pdf_text(started.value.path().read_bytes())
    open_as_case(page)


def test_groups(page, url):
    page.goto(f"{url}/group")
    expect(result(page)).to_contain_text("14 texts:")
    upload(page, "The texts", {"texts.zip": zipped(dict(example_collections.texts()[:12]))})
    press(page, "Group the texts")
    expect(result(page)).to_contain_text("12 texts:")
    assert "Madison 1814.txt" in pdf_text(download(page, "Download the report").read_bytes())
    open_as_case(page)


def test_folders_are_pooled_as_accounts(page, url):
    page.goto(f"{url}/group")
    expect(result(page)).to_contain_text("14 texts:")
    files = {f"{name[6:].split()[0]}/{name}": data for name, data in example_collections.texts()}
    upload(page, "The texts", {"accounts.zip": zipped(files)})
    choose(page, "What counts as one text", "All in one folder")
    press(page, "Group the texts")
    expect(result(page)).to_contain_text("6 texts:")
    open_as_case(page)


def test_a_scan(page, url):
    page.goto(f"{url}/scan")
    expect(result(page)).to_contain_text("Flagged: 1 stretch")
    upload(page, "Or upload", {"essay.txt": example_collections.joined().text.encode()})
    press(page, "Scan")
    place = page.get_by_role("combobox", name="A place")
    expect(place).to_be_visible()
    settle(page)
    second = page.locator(".scatterlayer .point").nth(1)
    second.scroll_into_view_if_needed()
    second.click(force=True)
    expect(
        page.get_by_text("Before this place").locator("xpath=ancestor::*[@data-testid='stColumn']")
    ).to_contain_text(example_collections.joined().text[20:60])
    assert "essay.txt Flagged" in pdf_text(download(page, "Download the report").read_bytes())
    open_as_case(page)
