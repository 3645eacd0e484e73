"""Screening, ranking, grouping and scanning, from files to their JSON and reports."""

import csv
import json
from pathlib import Path

import openpyxl
import pytest

import posnoise_core
from posnoise_core.corpora.examples import excerpt
from posnoise_core.teaching import example_collections
from tests import classes
from tests.classes import write
from tests.reports import pdf_text

MOODLE, CANVAS = (
    "{name}_{number}_assignsubmission_file/essay.txt",
    "{lower}_{number}_9{number}_a.txt",
)
CLASS = ("screen", "--new", "new.zip", "--earlier", "1.zip", "2.zip")


@pytest.fixture
def result(posnoise):
    def run(*arguments):
        status, out, error = posnoise(*arguments, "--json")
        assert status == 0, error
        return json.loads(out)

    return run


@pytest.fixture
def screened(result):
    def run(students, *more):
        Path("new.zip").write_bytes(classes.export(MOODLE, students, 0))
        Path("1.zip").write_bytes(classes.export(MOODLE, students, 1, 500))
        Path("2.zip").write_bytes(classes.export(CANVAS, students, 2))
        return {row["author"]: row for row in result(*CLASS, *more)}

    return run


def test_the_outsider_comes_first_and_a_prompt_changes_nothing(screened):
    plain = screened(classes.texts())
    assert next(iter(plain)) == "Coolidge"
    assert [name for name, row in plain.items() if row["flagged"]] == ["Coolidge"]
    assert plain["Polk"]["file"] == "new.zip/Polk_105_assignsubmission_file/essay.txt"
    assert max(row["score"] for row in plain.values()) > max(r["log10_lr"] for r in plain.values())
    students = classes.texts()
    for own in list(students.values())[::3]:
        own[0] = classes.PROMPT + own[0]
    for name, row in screened(students).items():
        assert (row["score"], row["shares_with"]) == (pytest.approx(plain[name]["score"]), [])


def test_swaps_copies_and_unusable_texts_are_listed_and_a_students_report_names_no_other(screened):
    students = classes.texts()
    students["Madison"][0], students["Reagan"][0] = students["Reagan"][0], students["Madison"][0]
    students["Grant"][0] += "\n\n" + " ".join(students["Reagan"][0].split()[100:160])
    students["Polk"][0], students["Monroe"][0] = "See the attachment.", " "
    rows = screened(students, "--report", "own.pdf", "--student", "reagan", "--notes", "Ask Grant.")
    assert (rows["Reagan"]["fits_better"], rows["Reagan"]["flagged"]) == ("Madison", True)
    assert (rows["Grant"]["shares_with"], rows["Hoover"]["shares_with"]) == (["Reagan"], [])
    assert (rows["Polk"]["score"], rows["Polk"]["flagged"]) == (None, False)
    assert rows["Polk"]["reason"].startswith("Too little")
    assert "is empty" in rows["Monroe"]["reason"]
    report = pdf_text(Path("own.pdf").read_bytes())
    assert "It fits the earlier work of a classmate better. • It shares passages" in report
    assert [name for name in students if name in report] == ["Reagan"]


def test_two_students_are_a_class_and_one_is_weighed_as_a_case(screened, posnoise):
    students = {name: classes.texts()[name] for name in ("Wilson", "Reagan")}
    rows, (new, *earlier) = screened(students), students["Wilson"]
    assert [(row["flagged"], row["log10_lr"] > 0) for row in rows.values()] == [(False, True)] * 2
    assert posnoise_core.screen("new.zip", ["1.zip", "2.zip"]) == list(rows.values())
    alone = screened({"Wilson": students["Wilson"]})["Wilson"]
    assert alone["log10_lr"] == pytest.approx(posnoise_core.verify(new, earlier).log10_lr)
    assert "weighed as a case by itself" in posnoise(*CLASS)[1]


def test_a_class_whose_matching_is_all_wrong_accuses_nobody(screened):
    students = classes.texts()
    news = [own[0] for own in students.values()]
    for at, own in enumerate(students.values()):
        own[0] = news[at - 7]
    assert {(row["flagged"], row["reason"][:13]) for row in screened(students).values()} == {
        (False, "In this class")
    }


def test_the_spreadsheets_matching_can_be_corrected_and_given_back(result, tmp_path):
    new, *earlier = classes.texts()["Wilson"]
    write(tmp_path, {"new/=1+1.txt": new, "old/Oak/a.txt": earlier[0]})
    arguments = ("screen", "--new", "new", "--earlier", "old")
    assert {row["score"] for row in result(*arguments, "--report", "r.xlsx")} == {None}
    book = openpyxl.load_workbook("r.xlsx")
    assert (book["Matching"]["B2"].value, book["Matching"]["B2"].data_type) == ("=1+1", "s")
    book["Matching"]["B2"] = "Oak"
    book.save("r.xlsx")
    (row,) = result(*arguments, "--matching", "r.xlsx")
    assert (row["author"], row["reason"]) == ("Oak", None)


def test_two_cores_give_the_same_screening(screened):
    assert screened(classes.texts(), "--jobs", "2") == screened(classes.texts())


def test_candidates_are_ranked_without_known_texts(result, tmp_path, refused):
    questioned, files = example_collections.candidates()
    write(tmp_path, [*files, ("q.txt", questioned.text)])
    arguments = ("verify", "--questioned", "q.txt", "--candidates", "suspects")
    record = result(*arguments, "--report", "r.pdf")
    ranked = record["candidates"]
    assert (ranked[0]["name"], ranked[0]["log10_lr"]) == ("Wilson", record["log10_lr"])
    order = [(row["log10_lr"], row["unbounded"]) for row in ranked]
    assert order == sorted(order, reverse=True)
    assert "If none of these 5 wrote the text" in pdf_text(Path("r.pdf").read_bytes())
    as_a_case = result(*arguments, "--known", "suspects/Wilson")
    assert as_a_case["log10_lr"] == pytest.approx(ranked[0]["log10_lr"])
    assert "with 4 other candidates" in as_a_case["population"]
    assert "needs --known" in refused(*arguments[:3])


def groups(rows):
    by_group = {}
    for row in rows:
        by_group.setdefault(row["group"], []).append(Path(row["file"]).stem.split()[0])
    return sorted(by_group.values())


def test_texts_are_grouped_and_none_is_lost(result, tmp_path):
    files = dict(example_collections.texts())
    extra = {"texts/Grant again.txt": files["texts/Grant 1873.txt"], "texts/blank.txt": " "}
    write(tmp_path, files | extra)
    rows = result("group", "texts", "--report", "r.pdf")
    assert len(rows) == 16
    assert ["Grant"] * 4 in groups(rows)
    assert ["Madison"] * 3 in groups(rows)
    assert ["blank"] in groups(rows)
    assert [row["link"] for row in rows].count("copy") == 1
    assert "1 more could not be assessed" in pdf_text(Path("r.pdf").read_bytes())


def test_accounts_in_a_table_give_their_likeliest_pairs(result, tmp_path):
    with (tmp_path / "posts.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["Handle", "text"])
        for name, data in example_collections.texts():
            table.writerows([Path(name).stem, post] for post in data.decode().split("\n\n"))
    pairs = result("group", "posts.csv", "--by", "Handle", "--pairs", "--report", "r.pdf")
    assert len(pairs) == 14 * 13 // 2
    assert pairs[0].keys() == {"first", "second", "log10_lr", "linked"}
    assert (pairs[0]["linked"], pairs[-1]["linked"]) == (True, False)
    assert all(pair["first"].split()[0] == pair["second"].split()[0] for pair in pairs[:3])
    assert pairs[0]["first"] in pdf_text(Path("r.pdf").read_bytes())


def test_a_few_texts_are_grouped_by_the_built_in_ratio(tmp_path, refused):
    addresses = ("1914-Wilson-1", "1915-Wilson-1", "1984-Reagan-1")
    write(tmp_path, {f"few/{a[5:-2]} {a[:4]}.txt": excerpt(a, 1200).text for a in addresses})
    assert groups(posnoise_core.group(tmp_path / "few")) == [["Reagan"], ["Wilson", "Wilson"]]
    assert "needs two texts" in refused("group", "few/Reagan 1984.txt")


def test_a_change_of_writer_is_found_where_it_is(posnoise, tmp_path):
    joined, first = example_collections.joined().text, excerpt("1914-Wilson-1", 750).text
    own = excerpt("1914-Wilson-1", 1500).text
    write(tmp_path, {"two.txt": joined, "one.txt": own, "short.txt": own[:900]})
    _, out, _ = posnoise("scan", "two.txt", "one.txt", "short.txt", "--json", "--report", "r.docx")
    two, one, short = map(json.loads, out.splitlines())
    assert (two["flagged"], one["flagged"], one["places"]) == (True, False, [])
    (place,) = two["places"]
    assert place["word"] == pytest.approx(len(first.split()), abs=80)
    assert " ".join(joined.split()[place["word"] :]).startswith(place["opening"])
    assert (short["score"], short["reason"][:16]) == (None, "Too little prose")


def test_known_texts_show_which_stretches_fit():
    known = [excerpt(f"{year}-Wilson-1", 1200).text for year in (1913, 1915)]
    joined = example_collections.joined().text
    stretches = posnoise_core.scan(joined, known)["stretches"]
    assert stretches[0]["log10_lr"] > 0 > stretches[-1]["log10_lr"]
    assert sum(one["words"] for one in stretches) == len(joined.split())
