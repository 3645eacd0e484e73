"""The work that release 63685d3 kept opens whole in the app. No test here starts a run."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser, page, serve  # noqa: F401
from tests.browser.steps import choose, download, open_tab, settle, verdict
from tests.released.reading import cells, words

pytestmark = pytest.mark.browser

KEPT_WORK = Path(__file__).with_name("63685d3") / "kept-work"
COOKIE = {"name": "posnoise_visitor", "value": "63685d3".ljust(64, "0")}
(FOLDER,) = KEPT_WORK.glob("*/")
INDEX = json.loads((FOLDER / "workspace.json").read_bytes())
CASES = {case["title"]: case for case in INDEX["cases"]}
REPORTS = {".pdf": "Download the report", ".docx": "As a Word file", ".xlsx": "As a spreadsheet"}


def part(name, member="part.json"):
    with zipfile.ZipFile(FOLDER / "parts" / name) as file:
        return json.loads(file.read(member)) if member == "part.json" else file.read(member)


def stored(run):
    """The last result is that of the user's texts. One before it is the page's example."""
    return part(INDEX["results"][run][-1])["items"]


@pytest.fixture(scope="module")
def url(serve, program, tmp_path_factory):  # noqa: F811
    home = tmp_path_factory.mktemp("home")
    shutil.copytree(KEPT_WORK, home / "posnoise-workbench/kept-work")
    with serve([program, "app"], "--port", home, home) as url:
        yield url


@pytest.fixture
def visit(page, url):  # noqa: F811
    """Open a page in the browser that kept the work. It is the same one in every test."""
    page.context.add_cookies([COOKIE | {"url": url}])
    page.context.add_init_script(f"localStorage.setItem('posnoise_key', '{'1' * 64}')")

    def go(path):
        page.goto(f"{url}/{path}")
        return page

    return go


def tables_of_reports(tab, *parts):
    """Each report must have the examiner and these parts."""
    for kind, label in REPORTS.items():
        report = words(path := download(tab, label), kind)
        assert [one for one in ("Birch", *parts) if one not in report] == [], kind
    return cells(path)


def has_row(rows, *values):
    """Whether one row has them all. A table may round its figures."""
    wanted = [pytest.approx(v, abs=0.006) if isinstance(v, float) else v for v in values]
    return any(all(value in row for value in wanted) for row in rows)


def test_the_texts_and_the_word_list(visit):
    tab = visit("compare")
    choose(tab, "Text", "Exhibit A")
    expect(tab.locator(".rows .row").first).to_contain_text("The zebra Ø this week.")
    settle(tab)
    tab.get_by_role("button", name=f"Your texts ({len(INDEX['texts'])})").click()
    texts = tab.get_by_test_id("stPopoverBody")
    for name in INDEX["texts"].values():
        expect(texts).to_contain_text(part(name)["name"])
    expect(texts.get_by_role("checkbox", name="Keep my work")).to_be_checked()


@pytest.mark.parametrize(
    ("title", "language", "candidates", "has_population"),
    [
        ("Case 1914/3", "en", 3, False),
        ("Fall Gärten", "de", 0, False),
        ("Coolidge's essay", "en", 0, True),
    ],
)
def test_a_case(visit, command, title, language, candidates, has_population):
    case = CASES[title]
    tab = visit(f"case?case={case['id']}")
    expect(verdict(tab)).to_be_visible()
    open_tab(tab, "Notes")
    expect(tab.get_by_label("Notes for the report")).to_have_value(case["notes"])
    texts = [part(INDEX["texts"][text]) for text in (case["questioned"], *case["known"])]
    report = words(download(tab, REPORTS[".xlsx"]), ".xlsx")
    parts = [title, case["examiner"], case["notes"]]
    parts += [one for _, *analysis in case["history"] for one in analysis]
    for text in texts:
        parts += [text["name"], text["original"].removeprefix("originals/"), *text["changes"]]
    assert [one for one in parts if one not in report] == []
    assert title in words(download(tab, REPORTS[".pdf"]), ".pdf").replace("’", "'")

    record = command("verify", "--case", download(tab, "Save the case"), "--json")
    assert (record["language"], record["reason"]) == (language, None)
    assert len(record.get("candidates", ())) == candidates
    assert bool(record["interval"]) == has_population


def test_a_case_keeps_its_stored_result_and_the_decisions_on_its_texts(visit):
    case = CASES["Case 1914/3"]
    tab = visit(f"case?case={case['id']}")
    result = verdict(tab).get_by_text("stored")
    expect(result).to_contain_text(case["stored_result"]["wording"])
    expect(result).to_contain_text("6.5")
    tab.get_by_text("Review and edit the texts").click()
    choose(tab, "Text to review", "essay.docx")
    expect(tab.locator(".kept")).to_contain_text(["Congressional Record"])
    expect(tab.locator(".left-out")).to_contain_text(["History 101", "Senate, 1914", "“But the"])
    expect(tab.get_by_text("Woodrow Wilson")).to_be_visible()


def test_the_class(visit):
    rows = tables_of_reports(visit("screen"), "History 101", "Calvin is Coolidge.")
    (screening,) = stored("screen")
    for student in screening["rows"]:
        assert has_row(rows, student["student"], student["score"]), student["student"]
    for corrected in ("Essay 1.zip/Calvin.txt", "Essay 2.zip/Calvin.txt"):
        assert has_row(rows, corrected, "Coolidge")


def test_a_students_report_and_case(visit):
    """The case is made from the uploads, so it needs the corrections themselves."""
    tab = visit("screen")
    assert "Coolidge" in words(download(tab, "own report"), ".pdf")
    tab.get_by_role("button", name="Open as a case").click()
    expect(verdict(tab)).to_be_visible()
    expect(tab.locator(".st-key-case_texts")).to_contain_text("Earlier text 2")


def test_the_ranking(visit):
    rows = tables_of_reports(visit("rank"), "The letter", "Four had a key.")
    (ranking,) = stored("rank")
    ratios = ["3.7 times for", *(f"{size} times against" for size in (1.4, 1.6, 2.6))]
    for candidate, ratio in zip(ranking["rows"], ratios, strict=True):
        assert has_row(rows, candidate["name"], ratio, candidate["wording"]), candidate["name"]


def test_the_grouping(visit):
    rows = tables_of_reports(visit("group"), "The bundle", "Found in one drawer.")
    (grouping,) = stored("group")
    for text in grouping["rows"]:
        assert has_row(rows, text["file"], text["item"]["sha256"]), text["file"]
        assert not text["link"] or has_row(rows, text["file"], text["group"], text["link"])


def test_the_scan(visit):
    rows = tables_of_reports(visit("scan"), "The joined address", "The second half reads oddly.")
    ((scan,),) = stored("scan")
    assert has_row(rows, "joined.txt", scan["score"])
    assert has_row(rows, scan["known"][0]["name"])
    for place in scan["curve"]:
        assert has_row(rows, place["word"], place["score"]), place["word"]
    for stretch in scan["stretches"]:
        assert has_row(rows, f"{stretch['start']['opening']}…", stretch["wording"])


def test_the_benchmark(visit):
    with zipfile.ZipFile(download(visit("benchmark"), "Download all tables")) as file:
        assert "figure2.csv" in file.namelist()
        table = pd.read_csv(io.BytesIO(file.read("results.csv")))
    rows = list(table.itertuples(index=False))
    results = [item for item in stored("benchmark") if "measures" in item]
    assert len(rows) == len(results) == 4
    for result in results:
        assert has_row(rows, *result["measures"].values())


def test_the_audit_and_the_built_corpus(visit):
    tab = visit("audit")
    _, *of_the_built = stored("build")
    for _, _, _, _, summary, *_ in (*stored("audit"), *of_the_built):
        expect(tab.get_by_text(summary).first).to_be_visible()
    built = part(INDEX["results"]["build"][-1], "file")
    assert download(tab, "Download the corpus").read_bytes() == built
