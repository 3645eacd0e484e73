import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose, download, settle, upload, verdict
from tests.prose import GERMAN
from tests.reports import pdf_text
from tests.saving import as_docx

pytestmark = pytest.mark.browser


def test_a_german_word_file_goes_to_a_report(page, url, tmp_path):
    page.goto(f"{url}/case")
    references = (
        "\n\nLiteraturverzeichnis\n\nEiche, R. (1999): Über Bäume. Berlin: Beispiel Verlag."
    )
    upload(page, "several files are pooled", {"Aufsatz.docx": as_docx(GERMAN[0] + references)})
    upload(page, "Or upload (text", {"früher.docx": as_docx("\n\n".join(GERMAN[1:]))})
    expect(verdict(page)).to_contain_text("Likelihood ratio")
    expect(page.get_by_text("Read as German")).to_be_visible()
    report = pdf_text(download(page, "Download the report").read_bytes())
    for part in ("read as German", "früher.docx", "Reference list", "de_core_news_md"):
        assert part in report
    page.screenshot(path=tmp_path / "case.png")

    page.get_by_role("link", name="Residual topics").click()
    expect(page.get_by_alt_text("Word cloud for").first).to_be_visible()
    page.get_by_role("link", name="Compare maskings").click()
    expect(page.locator(".rows .row").first).to_contain_text("Der # meiner # war nicht")
    settle(page)
    page.screenshot(path=tmp_path / "compare.png")
    choose(page, "Language", "English")
    expect(page.get_by_text("Read as English")).to_be_visible()
