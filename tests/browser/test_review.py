"""From real files to a verdict. Screenshots are left in pytest's temporary folder."""

import io

import docx
import pytest
from playwright.sync_api import expect

from posnoise_core import verify
from posnoise_core.calibration import scale
from tests.browser.steps import choose, settle, upload
from tests.saving import as_docx, as_mbox

pytestmark = pytest.mark.browser

REFERENCES = [
    "United States Congress. (1913). Congressional Record, 51(1), 43–45.",
    "United States Senate. (1914). Journal of the Senate, 63(3), 2–6.",
]
FOOT = "\n\n-- \nThe Office\n\nOn Mon, 3 Mar 2025 at 10:12, Clerk <c@example.org> wrote:\n> Is it?"


def essay(text):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph("The State of the Union", "Title")
    for line in ("Student number: 20240001", "History 101", "4 March 2024"):
        document.add_paragraph(line)
    document.add_heading("Introduction")
    for paragraph in text.replace(". ", " (Senate, 1914, p. 3). ", 2).split("\n\n"):
        document.add_paragraph(paragraph)
    document.add_heading("References")
    for entry in REFERENCES:
        document.add_paragraph(entry)
    document.save(file)
    return file.getvalue()


def test_an_essay_against_a_folder_and_a_mailbox(page, url, one_author, two_authors, tmp_path):
    first, second = (document.text for document in one_author.known)
    earlier = first.split("\n\n")
    folder = tmp_path / "earlier"
    (folder / "spring").mkdir(parents=True)
    (folder / "one.docx").write_bytes(essay(earlier[0]))
    (folder / "spring/two.docx").write_bytes(as_docx("\n\n".join(earlier[1:])))
    mailbox = as_mbox(
        ("Office <o@example.org>", second + FOOT),
        ("Clerk <c@example.org>", two_authors.questioned.text),
    )

    page.goto(f"{url}/case")
    upload(page, "several files are pooled", {"essay.docx": essay(one_author.questioned.text)})
    settle(page)
    page.get_by_role("button", name="Add a folder").last.click()
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(folder)
    expect(page.get_by_test_id("stMultiSelect").first).to_contain_text("two.docx")
    page.keyboard.press("Escape")
    upload(page, "Or upload (text", {"inbox.mbox": mailbox})
    choose(page, "Whose messages are meant?", "Office")
    page.keyboard.press("Escape")
    settle(page)
    page.screenshot(path=tmp_path / "senders.png")
    page.get_by_role("button", name="Add their messages").click()

    plain = verify(one_author.questioned.text, [earlier[0], "\n\n".join(earlier[1:]), second])
    verdict = page.locator(".st-key-verdict")
    expect(verdict).to_contain_text("signature, quoted reply")
    expect(verdict.get_by_test_id("stMetricValue")).to_have_text(
        f"{scale.times(plain.log10_lr)} times"
    )

    page.get_by_text("Review and edit the texts").click()
    labels = ["title page", "heading", "citation", "citation", "reference list"]
    expect(page.locator(".left-out .label")).to_have_text(labels)
    expect(page.get_by_text("Creator: python-docx")).to_be_visible()
    settle(page)
    page.locator(".sheet").scroll_into_view_if_needed()
    page.screenshot(path=tmp_path / "review.png")

    page.get_by_role("button", name="Congressional Record").click()
    expect(page.locator(".kept .label")).to_have_text("reference list: kept by you")
    expect(page.locator(".shaded")).to_contain_text("Congressional Record")
    settle(page)
    page.get_by_role("button", name="Congressional Record").press("Enter")
    expect(page.locator(".left-out .label")).to_have_text(labels)
    expect(page.locator(".shaded")).not_to_contain_text("Congressional Record")
    settle(page)
    page.get_by_text("Use the whole text as it is").click()
    expect(page.locator(".shaded")).to_contain_text("Student number")
