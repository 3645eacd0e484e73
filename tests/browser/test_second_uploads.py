"""On every page, a second upload adds, an item can be taken out, and each step can be undone."""

import openpyxl
import pytest
from playwright.sync_api import expect

from posnoise_core.intake.readers.archives import zipped
from posnoise_core.teaching import example_collections
from tests import classes
from tests.browser.steps import choose, download, open_tab, settle, upload, verdict

pytestmark = pytest.mark.browser
TITLE = "The case's title or number"


def press(page, label):
    settle(page)
    page.get_by_role("button", name=label).first.click()


def take_back(page, what):
    press(page, "Undo a change")
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text(what)
    press(page, "Take back")
    page.keyboard.press("Escape")


def mailbox(owner, text):
    mail = "From x Mon Jan  1 00:00:00 2024\nFrom: {}@example.org\nTo: {}@example.org\n\n{}\n\n"
    return (mail.format(owner, "fir", text) + mail.format("fir", owner, "Thank you.")).encode()


def test_a_class_keeps_its_corrections_and_is_saved_and_reopened(page, url):
    page.goto(f"{url}/screen")
    students = {name: [t[:2500] for t in own] for name, own in list(classes.texts().items())[:4]}
    earlier = classes.export("{name}.txt", students, 1)
    late, students["George"] = students.pop("Monroe"), students.pop("Washington")
    new = {"Essay.zip": classes.export("{name}.txt", students, 0)}
    upload(page, "The new submissions", new)
    upload(page, "earlier work", {"old.zip": earlier})
    choose(page, "Files to correct", "Essay.zip/George.txt")
    page.keyboard.press("Escape")
    choose(page, "They belong to", "Washington")
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.get_by_text("3 students matched")).to_be_visible()
    press(page, "Screen the class")
    page.get_by_text("Title, examiner and notes").click()
    page.get_by_label(TITLE).fill("History 7")
    page.on("dialog", lambda dialog: dialog.dismiss())
    page.evaluate("setTimeout(() => location.reload())")  # with the title still being typed
    page.wait_for_timeout(1000)

    upload(page, "The new submissions", new)
    upload(page, "The new submissions", {"Monroe.txt": late[0].encode()})
    expect(page.get_by_text("4 students matched")).to_be_visible()
    take_back(page, "Added Monroe.txt")
    expect(page.get_by_text("3 students matched")).to_be_visible()
    upload(page, "The new submissions", {"Monroe.txt": late[0].encode()})
    press(page, "Screen the class")
    expect(page.locator(".st-key-result")).to_contain_text("of 4 submissions")
    saved = download(page, "Save the class").read_bytes()
    press(page, "New class")
    expect(page.get_by_text("14 students matched")).to_be_visible()
    upload(page, "The new submissions", {"class.posnoise": saved})
    expect(page.get_by_text("Open it with “Open a saved class”")).to_be_visible()
    press(page, "Open a saved class")
    upload(page, "A .posnoise file", {"class.posnoise": saved})
    expect(page.get_by_text(": 4 students matched")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".st-key-result")).to_contain_text("of 4 submissions")
    with download(page, "As a spreadsheet").open("rb") as file:
        book = openpyxl.load_workbook(file)
    assert [row[1].split(";")[0] for row in book["Analyses"].values][1:] == ["4 students"] * 2
    assert book["Corrections"]["B2"].value == "Washington"
    assert book["How to read this"]["A2"].value == "History 7"


def test_suspects_come_one_mailbox_at_a_time(page, url):
    page.goto(f"{url}/rank")
    questioned, files = example_collections.candidates()
    upload(page, "several files are pooled", {"letter.txt": questioned.text.encode()})
    upload(page, "known texts", {"oak.mbox": mailbox("oak", files[4][1].decode())})
    upload(page, "known texts", {"exhibit.mbox": mailbox("elm", files[0][1].decode())})
    expect(page.get_by_text("Nothing is scored until")).to_be_visible()
    choose(page, "Files to correct", "exhibit.mbox")
    page.keyboard.press("Escape")
    choose(page, "Whose messages count?", "elm@example.org")
    page.keyboard.press("Escape")
    settle(page)
    page.get_by_role("button", name="Correct", exact=True).click()
    press(page, "Rank the candidates")
    expect(page.locator(".st-key-result")).to_contain_text("If it is one of these 2")
    press(page, "Take out some")
    choose(page, "Files to take out", "oak.mbox")
    page.get_by_text("Files to take out").click()
    press(page, "Take them out")
    press(page, "Rank the candidates")
    expect(page.locator(".st-key-result")).not_to_contain_text("If it is one of these")
    with download(page, "As a spreadsheet").open("rb") as file:
        assert "Candidate oak.mbox" in str(list(openpyxl.load_workbook(file)["Analyses"].values))


def test_a_cases_population_and_the_other_pages(page, url, one_author):
    texts = example_collections.texts()
    page.goto(f"{url}/case")
    upload(page, "several files are pooled", {"q.txt": one_author.questioned.text})
    for at, known in enumerate(one_author.known):
        upload(page, "Or upload (text", {f"{at}.txt": known.text})
    open_tab(page, "Your population")
    for name, data in (texts[0], texts[3]):
        upload(page, "by other authors", {name.partition("/")[2]: data})
    upload(page, "by other authors", {"broken.docx": b"PK\x03\x04"})
    expect(page.get_by_text("This was not loaded")).to_be_visible()
    expect(page.get_by_text("Who wrote what: 2 writers")).to_be_visible()
    expect(verdict(page)).to_contain_text("population: Madison 1814.txt, Grant 1873.txt")

    page.goto(f"{url}/group")
    for name, some in (("one.zip", texts[:3]), ("two.zip", texts[3:5])):
        upload(page, "The texts", {name: zipped(dict(some))})
    expect(page.get_by_text("In use: one.zip, two.zip")).to_be_visible()

    page.goto(f"{url}/scan")
    for name, data in (("first.txt", texts[6][1]), ("second.txt", texts[7][1])):
        upload(page, "Or upload", {name: data})
    documents = page.get_by_test_id("stMultiSelect").first
    expect(documents).to_contain_text("first.txt")
    expect(documents).to_contain_text("second.txt")
    take_back(page, "Added second.txt")
    expect(documents).not_to_contain_text("second.txt")

    page.goto(f"{url}/audit")
    for name, data in (texts[0], texts[3]):
        upload(page, "Author collection", {name.partition("/")[2]: data})
    expect(page.get_by_text("Who wrote what: 2 writers")).to_be_visible()
