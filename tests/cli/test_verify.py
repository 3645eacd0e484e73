import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from posnoise_core.corpora.examples import excerpt, presidents
from posnoise_core.stored import case_file
from posnoise_core.workspace.saved_case import SavedCase
from posnoise_core.workspace.stored_result import StoredResult
from tests.reports import pdf_text

ONE_CASE = ["verify", "--questioned", "c/unknown.txt", "--known", "c/known01.txt", "c/known02.txt"]


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def test_one_case_in_words_and_as_json(posnoise, write_case, one_author):
    write_case(Path("c"), one_author)
    status, out, _ = posnoise(*ONE_CASE, "--method=coav")
    assert status == 0
    assert out.startswith("same: Points to the same author (COAV, POSNoise)\nThe score")

    scores = set()
    for masking, k in (("posnoise", None), ("none", None), ("dv-sa", 170), ("dv-ma", 170)):
        (record,) = records(posnoise(*ONE_CASE, "--method=coav", "--masking", masking, "--json")[1])
        assert (record["method"], record["masking"], record["k"]) == ("coav", masking, k)
        assert 0.5 < record["score"] <= 1
        scores.add(record["score"])
    assert len(scores) == 4


def test_the_default_is_the_likelihood_ratio(posnoise, write_case, one_author):
    write_case(Path("c"), one_author)
    (record,) = records(posnoise(*ONE_CASE, "--json", "--report", "out/r.pdf")[1])
    assert (record["method"], record["verdict"], record["warnings"]) == ("built-in", "same", [])
    assert record["score"] == pytest.approx(1 / (1 + 10 ** -record["log10_lr"]))
    assert record["bounds"][0] < record["log10_lr"] <= record["bounds"][1]
    for rate in (record["misleading"][side] for side in ("strangers", "one_author")):
        assert rate["interval"][0] < rate["count"] / rate["cases"] < rate["interval"][1] < 0.4
    assert Path("out/r.pdf").read_bytes().startswith(b"%PDF")
    assert "ENFSI" in posnoise(*ONE_CASE)[1]

    saved = case_file.SavedCase(one_author, result=StoredResult(-1.0, version="0.0"))
    Path("c.posnoise").write_bytes(case_file.to_bytes(saved))
    (again,) = records(posnoise("verify", "--case", "c.posnoise", "--json")[1])
    assert (again["log10_lr"], again["stored_result"]["log10_lr"]) == (record["log10_lr"], -1)
    assert "saved by version 0.0 with a log10 ratio of -1.00" in again["warnings"][0]


def test_a_calibration_is_saved_and_used(posnoise, refused, write_case, one_author):
    write_case(Path("c"), one_author)
    rows = ({"author": a.name, "text": d.text} for a in presidents()[::2] for d in a.documents)
    Path("authors.jsonl").write_text("\n".join(map(json.dumps, rows)))
    status, out, _ = posnoise("calibrate", "authors.jsonl", "--out", "m.npz")
    assert (status, out[:24]) == (0, "Calibrated on 22 authors")
    assert "your 22 reference authors" in posnoise(*ONE_CASE, "--model", "m.npz")[1]
    both = ["--model", "m.npz", "--reference", "authors.jsonl", "--json"]
    (record,) = records(posnoise(*ONE_CASE, *both)[1])
    assert record["log10_lr"] == records(posnoise(*ONE_CASE, *both[:2], "--json")[1])[0]["log10_lr"]
    assert "The saved model gave the ratio" in " ".join(record["warnings"])
    assert "authors.jsonl: is damaged" in refused(*ONE_CASE, "--model", "authors.jsonl")
    assert "Too few reference authors" in refused("calibrate", "c", "--out", "n.npz")
    assert not Path("n.npz").exists()


def test_messages_are_pooled_and_replies_left_out(posnoise, write_case, one_author):
    write_case(Path("c"), one_author)
    paragraphs = one_author.questioned.text.split("\n\n")
    for at, paragraph in enumerate(paragraphs):
        Path(f"{at}.txt").write_text(f"{paragraph}\n> lol whatever\n-- \nThe President", "utf-8")
    pooled = ["verify", "--json", *ONE_CASE[3:], "--questioned", *Path().glob("*.txt")]
    assert "someone else's words" in posnoise(*pooled, "--as-is")[1]
    (plain,) = records(posnoise(*ONE_CASE, "--json")[1])
    for flags in ([], ["--own-words"]):
        (record,) = records(posnoise(*pooled, *flags)[1])
        assert record["log10_lr"] == plain["log10_lr"]
        assert record["left_out"]["quoted reply"] == {
            "passages": len(paragraphs),
            "words": 3 * len(paragraphs),
        }


def test_build_and_audit(posnoise, refused):
    rows = ({"author": a.name, "text": d.text} for a in presidents() for d in a.documents)
    Path("authors.jsonl").write_text("\n".join(map(json.dumps, rows)))
    built = json.loads(posnoise("build", "authors.jsonl", "--out=b", "--words=200", "--json")[1])
    assert json.loads(posnoise("audit", "b", "--json")[1]) == built
    assert [list(finding) for finding in built] == [["bias", "flagged", "figure", "summary"]] * 6
    assert "B4. Texts and authors used again: not flagged" in posnoise("audit", "authors.jsonl")[1]
    assert "b: is not empty" in refused("build", "authors.jsonl", "--out=b")


@pytest.mark.parametrize("root", ["corpus", "corpus/unzipped"])
def test_a_pan_folder_needs_no_truth_file(posnoise, write_case, one_author, two_authors, root):
    write_case(Path(root, "a vs a"), one_author)
    second = write_case(Path(root, "b vs a"), two_authors)
    (second / "unknown.txt").rename(second / "Unknown.TXT")
    (second / "._known01.txt").write_bytes(b"\0")
    Path("corpus/__MACOSX").mkdir()
    status, out, error = posnoise("verify", "--cases", "corpus")
    assert (status, error) == (0, "")
    found = records(out)
    assert [(r["case"], r["verdict"]) for r in found] == [
        ("a vs a", "same"),
        ("b vs a", "different"),
    ]
    assert found[1]["score"] < 0.5 < found[0]["score"]
    assert records(posnoise("verify", "--cases", second)[1]) == found[1:]


def test_a_broken_case_is_named_and_the_others_go_on(posnoise, write_case, one_author):
    for name in "abcd":
        write_case(Path("corpus", name), one_author)
    Path("corpus/a/unknown.txt").unlink()
    Path("corpus/b/known02.txt").write_text("")
    Path("corpus/c/unknown.txt").write_text("Too short.")
    status, out, error = posnoise("verify", "--cases", "corpus", "--masking=none", "--method=coav")
    assert status == 2
    short, whole = records(out)
    assert (short["verdict"], short["score"], whole["case"]) == ("inconclusive", 0.5, "d")
    assert "Too little questioned text" in short["reason"]
    missing, empty = error.splitlines()
    assert "a: has 0 unknown and 2 known files" in missing
    assert "known02.txt: is empty" in empty


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "required"),
        (["--questioned", "q.txt"], "needs --known"),
        (["--questioned", "q.txt", "--known", "k.txt"], "q.txt: there is no such file"),
        (["--questioned", ".", "--known", "k.txt"], ".: holds no files"),
        (["--case", "c", "--as-is"], "does not go with --case"),
        (["--cases", "absent"], "absent: there is no such file or folder"),
        (["--cases", str(Path(__file__).parent)], "holds no cases"),
        (["--cases", ".", "--known", "k.txt"], "does not go with --cases"),
        (["--cases", ".", "--method", "oracle"], "invalid choice"),
    ],
)
def test_bad_input_is_one_line(refused, arguments, message):
    assert message in refused("verify", *arguments)


def test_a_saved_case_gives_the_same_report_again(posnoise, one_author, tmp_path):
    saved = SavedCase(replace(one_author, name="Case 7"), "A note.", examiner="The examiner")
    (tmp_path / "c.posnoise").write_bytes(case_file.to_bytes(saved))
    reports = []
    for more in ((), (), ("--method", "coav", "--examiner", "Another")):
        assert posnoise("verify", "--case", "c.posnoise", "--report", "r.pdf", *more)[0] == 0
        reports.append(
            re.sub(r"Workbench, \S+ \S+", "", pdf_text((tmp_path / "r.pdf").read_bytes()))
        )
    assert reports[0] == reports[1]
    assert "Case: Case 7 Examiner: The examiner Notes: A note." in reports[0]
    assert ("Examiner: Another" in reports[2], "COAV, POSNoise" in reports[2]) == (True, True)


def test_the_kind_and_one_other_writers_file_are_taken(posnoise, refused, write_case, one_author):
    write_case(Path("c"), one_author)
    Path("other.txt").write_text(excerpt("1830-Jackson-1", 400).text, "utf-8")
    (named,) = records(posnoise(*ONE_CASE, "--kind", "Essay", "--json")[1])
    assert named["kinds"] == {"questioned": "essay", "known": "essay"}
    (two,) = records(posnoise(*ONE_CASE, "--kind=speech", "--questioned-kind=mail", "--json")[1])
    assert "two kinds of text (questioned: work mail; known: speech)" in two["population"]
    assert "with your 1 other writer" in posnoise(*ONE_CASE, "--reference", "other.txt")[1]
    assert "There is no kind 'poem'" in refused(*ONE_CASE, "--kind", "poem")
    assert "--kind is for the built-in" in refused(*ONE_CASE, "--kind=mail", "--method=coav")
