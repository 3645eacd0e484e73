"""Whole jobs in Chromium: a case from files to a report, and corpora from a zip."""

import io
import json
import zipfile

import pypdf
import pytest
from playwright.sync_api import expect

from posnoise_core.cli.main import main
from posnoise_core.corpora.examples import presidents
from posnoise_core.intake.readers.archives import zipped
from tests.browser.steps import (
    PATIENCE,
    SlowLine,
    choose,
    download,
    open_tab,
    settle,
    upload,
    verdict,
)
from tests.saving import as_docx, as_pdf

pytestmark = pytest.mark.browser

HOSTILE = "![x](planted) <img src=planted>"


def test_from_upload_to_report_to_reopened_case(page, url, one_author, capsys):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    assert "default-src 'self'" in page.goto(f"{url}/case").headers["content-security-policy"]
    text = f"{one_author.questioned.text}\n\nSee {HOSTILE} here.\n\n> A quoted line."
    upload(page, "several files are pooled", {f"{HOSTILE}.docx": as_docx(text)})
    first, second = (document.text for document in one_author.known)
    files = {"one.docx": as_docx(first), "two.pdf": as_pdf(second), "old.doc": b"\xd0\xcf\x11\xe0"}
    upload(page, "Or upload (text", files)
    expect(page.get_by_text("old.doc: is in an old Office format")).to_be_visible()
    expect(verdict(page)).to_contain_text("6 words (markup, quoted reply)")
    expect(page.locator(".shaded")).to_contain_text("See ![x](planted) here.")

    page.get_by_text("Review and edit the texts").click()
    expect(page.locator(".sheet")).to_contain_text("<img src=planted>")
    page.get_by_role("button", name="A quoted line.").click()
    expect(page.locator(".shaded")).to_contain_text("A quoted line.")
    expect(verdict(page)).not_to_contain_text("quoted reply")
    expect(verdict(page)).to_contain_text("support for the same author")
    open_tab(page, "Notes")
    page.get_by_label("Notes for the report").fill(f"Seized on Monday. {HOSTILE}")
    open_tab(page, "Checks")
    pages = pypdf.PdfReader(download(page, "Download the report")).pages
    report = " ".join(" ".join(sheet.extract_text() for sheet in pages).split())
    assert f"Seized on Monday. {HOSTILE}" in report
    assert "kept in by the analyst: quoted reply" in report

    saved, result = download(page, "Save the case").read_bytes(), verdict(page).inner_text()
    (statement,) = (line for line in result.splitlines() if line.startswith("These findings"))
    page.get_by_role("button", name="Your texts (3)").click()
    page.get_by_role("button", name="Clear everything").click()
    page.get_by_role("button", name="Yes, delete it all").click()
    expect(verdict(page)).to_have_count(0)
    page.reload()
    page.get_by_role("button", name="Open a saved case").click()
    upload(page, ".posnoise file", {"case.posnoise": saved})
    expect(verdict(page)).to_contain_text(statement)
    expect(verdict(page)).to_contain_text("Result stored with the case")
    upload(page, ".posnoise file", {"torn.posnoise": saved[:-99]})
    expect(page.get_by_text("torn.posnoise: is damaged")).to_be_visible()
    expect(verdict(page)).to_contain_text(statement)
    assert not [request for request in requests if "planted" in request]

    assert main(["verify", "--json", "--case", str(download(page, "Save the case"))]) == 0
    stored = json.loads(zipfile.ZipFile(io.BytesIO(saved)).read("case.json"))
    assert json.loads(capsys.readouterr().out)["log10_lr"] == stored["result"]["log10_lr"]


def test_a_download_holds_the_note_that_was_typed_last(page, url, one_author):
    page.goto(f"{url}/case")
    upload(page, "several files are pooled", {"q.txt": one_author.questioned.text})
    upload(page, "Or upload (text", {f"{at}.txt": d.text for at, d in enumerate(one_author.known)})
    expect(verdict(page)).to_contain_text("support for the same author")
    open_tab(page, "Notes")
    downloads = []
    page.on("download", lambda file: downloads.append(file.suggested_filename))
    for note in ("Seized on Monday.", "Seized on Friday."):
        page.get_by_label("Notes for the report").fill(note)
        saved = zipfile.ZipFile(download(page, "Save the case"))
        assert json.loads(saved.read("case.json"))["notes"] == note
    page.get_by_label("Notes for the report").fill("Returned on Sunday.")
    pages = pypdf.PdfReader(download(page, "Download the report")).pages
    assert any("Returned on Sunday." in sheet.extract_text() for sheet in pages)
    assert downloads == ["q.posnoise", "q.posnoise", "q report.pdf"]


def test_two_visitors_at_once_share_nothing(page, browser, url, one_author, two_authors):
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        visits = [(page, one_author, "first"), (context.new_page(), two_authors, "second")]
        for tab, case, name in visits:
            tab.goto(f"{url}/case")
            upload(tab, "several files are pooled", {f"{name}.txt": case.questioned.text})
        for tab, case, _ in visits:
            upload(tab, "Or upload (text", {f"{at}.txt": d.text for at, d in enumerate(case.known)})
        for (tab, _, _), side, other in zip(
            visits, ("the same author", "different authors"), ("second", "first"), strict=True
        ):
            expect(verdict(tab)).to_contain_text(f"support for {side}")
            settle(tab)
            tab.get_by_role("button", name="Your texts (3)").click()
            expect(tab.get_by_test_id("stPopoverBody")).to_contain_text("1.txt")
            expect(tab.get_by_test_id("stPopoverBody")).not_to_contain_text(other)


@pytest.mark.parametrize(("role", "name"), [("button", "New case"), ("link", "Learn")])
def test_a_click_while_an_upload_is_read_loses_nothing(page, url, role, name):
    page.goto(f"{url}/case")
    slow_to_read = as_docx("The zebra left.\n\n" * 15_000)
    upload(page, "Or upload (text", {"long.docx": slow_to_read})
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "running")
    page.get_by_role(role, name=name).click()
    expect(page.get_by_role("button", name="Your texts (1)")).to_be_visible()


def test_acting_before_the_page_has_caught_up_keeps_the_chosen_texts(page, url):
    line = SlowLine(page)
    page.goto(f"{url}/case")
    expect(page.get_by_text("The verdict appears once")).to_be_visible()
    settle(page)
    line.hold()
    page.get_by_role("button", name="One author").click()
    line.wait_until_held(b"Download the report")
    line.hold()
    page.get_by_label("Paste a known text").fill(" ")
    page.get_by_label("Paste a known text").blur()
    line.wait_until_held(b"Paste a known text")
    line.release()
    settle(page)
    expect(verdict(page)).to_contain_text("support for the same author")


def test_a_spreadsheets_column_is_asked_for(page, url):
    page.goto(f"{url}/compare")
    upload(page, "Or upload", {"chat.csv": "who;said\nA;The zebra left.\nA;So did I."})
    choose(page, "Which column holds the messages?", "said")
    expect(page.locator(".rows .row").first).to_contain_text("The # left.")


@pytest.fixture
def collection():
    authors = presidents()[::2]
    texts = {f"top/{a.name}/{at}.txt": d.text for a in authors for at, d in enumerate(a.documents)}
    return {"authors.zip": zipped({path: text.encode() for path, text in texts.items()})}


def test_a_benchmark_from_a_zip_survives_a_page_switch_and_can_be_cancelled(page, url, collection):
    page.goto(f"{url}/benchmark")
    page.get_by_role("button", name="Run on the presidents").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    upload(page, "Corpus", collection)
    page.get_by_role("button", name="Run on your corpus").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.get_by_role("link", name="Learn").click()
    expect(page.get_by_role("heading", name="Learn")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("of 6 comparisons")).to_be_visible(timeout=180_000)
    assert "table7.csv" in zipfile.ZipFile(download(page, "Download all tables")).namelist()


def test_a_corpus_is_built_and_audited(page, url, collection):
    page.goto(f"{url}/audit")
    upload(page, "Author collection", collection)
    page.get_by_role("button", name="Build from your authors").click()
    expect(page.get_by_text("✓ B4. Texts and authors used again")).to_be_visible()
    assert "manifest.json" in zipfile.ZipFile(download(page, "Download the corpus")).namelist()
    page.get_by_role("button", name="Audit the presidents").click()
    expect(page.get_by_text("is not counted")).to_be_visible()
    expect(page.get_by_text("The words that POSNoise hides give")).to_have_count(2)
