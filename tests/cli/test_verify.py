import json
from pathlib import Path

import pytest

ONE_CASE = ["verify", "--questioned", "c/unknown.txt", "--known", "c/known01.txt", "c/known02.txt"]


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def test_one_case_in_words_and_as_json(posnoise, write_case, one_author):
    write_case(Path("c"), one_author)
    status, out, _ = posnoise(*ONE_CASE)
    assert status == 0
    assert out.startswith("same: Points to the same author (COAV, POSNoise)\nThe score")

    scores = set()
    for masking, k in (("posnoise", None), ("none", None), ("dv-sa", 170), ("dv-ma", 170)):
        (record,) = records(posnoise(*ONE_CASE, "--method=coav", "--masking", masking, "--json")[1])
        assert (record["method"], record["masking"], record["k"]) == ("coav", masking, k)
        assert 0.5 < record["score"] <= 1
        scores.add(record["score"])
    assert len(scores) == 4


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
    status, out, error = posnoise("verify", "--cases", "corpus", "--masking", "none")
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
        (["--questioned", "q.txt", "--known", "k.txt"], "q.txt: cannot be read"),
        (["--questioned", ".", "--known", "k.txt"], ".: is a folder"),
        (["--cases", "absent"], "absent: there is no such file or folder"),
        (["--cases", "."], "holds no cases"),
        (["--cases", ".", "--known", "k.txt"], "not with --cases"),
        (["--cases", ".", "--method", "oracle"], "invalid choice"),
    ],
)
def test_bad_input_is_one_line(refused, arguments, message):
    assert message in refused("verify", *arguments)
