"""A class goes through two terms, with a decision between them."""

import openpyxl
import pytest
from playwright.sync_api import expect

from posnoise_core.corpora.examples import excerpt
from posnoise_core.intake.readers.archives import zipped
from tests import classes
from tests.browser.steps import choose, download, settle, upload

pytestmark = pytest.mark.browser


def press(page, label):
    settle(page)
    page.get_by_role("button", name=label, exact=True).click()


def screened(page):
    press(page, "Screen the class")
    expect(page.locator(".st-key-result")).to_contain_text("submissions flagged")
    with download(page, "As a spreadsheet").open("rb") as file:
        book = openpyxl.load_workbook(file)
    results = {row[1]: (row[2], row[8]) for row in book["Students"].values}
    return results, [(row[0], row[1], row[-1]) for row in book["Matching"].values]


def test_two_terms(page, url):
    students = classes.texts()
    bought = [excerpt(f"{year}-Clinton-1", 800).text for year in range(1994, 2001)]
    students["Madison"][0], students["Madison"][2] = bought[0], bought[1]
    page.goto(f"{url}/screen")
    upload(page, "The new submissions", {"Spring.zip": classes.export("{name}.txt", students, 0)})
    upload(page, "earlier work", {"Before.zip": classes.export("{name}.txt", students, 1)})
    assert screened(page)[0]["Madison"][0] == "Flagged"
    press(page, "Keep it in the class's book")

    expect(page.get_by_text("Now add the new submissions.")).to_be_visible()
    choose(page, "One submission", "Madison: Spring")
    settle(page)
    page.get_by_text("Not own", exact=True).click()
    settle(page)
    page.get_by_label("Note on the decision").fill("He admitted it.")
    page.get_by_label("Note on the decision").press("Enter")
    settle(page)
    page.reload()
    expect(page.get_by_label("Note on the decision")).to_have_value("He admitted it.")

    upload(page, "The new submissions", {"Autumn.zip": classes.export("{name}.txt", students, 2)})
    page.get_by_text("The prompt, and a chatbot").click()
    samples = zipped({f"{at}.txt": text.encode() for at, text in enumerate(bought[2:])})
    upload(page, "A rival's samples", {"The mill.zip": samples})
    expect(page.get_by_text("In use: The mill.zip")).to_be_visible()
    results, matching = screened(page)
    assert results["Madison"][0] == "Flagged"
    assert "It fits the samples of The mill better." in results["Madison"][1]
    spring = {
        file.split("/")[1].split(".")[0]: (student, note)
        for file, student, note in matching
        if file.startswith("Spring")
    }
    assert spring["Polk"] == ("Polk", None)
    assert spring["Madison"] == (
        None,
        "It is kept out of Madison's baseline: the decision is “not own”.",
    )
