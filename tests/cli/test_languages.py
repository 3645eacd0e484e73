import json
from pathlib import Path

from tests.classes import write
from tests.prose import FRENCH, GERMAN, ITALIAN


def test_a_folder_is_masked_in_each_texts_language(posnoise, refused, tmp_path):
    write(tmp_path, {"in/a.txt": GERMAN[0], "in/b.txt": FRENCH, "c.txt": ITALIAN})
    assert posnoise("mask", "in", "--out", "out", "--masking", "dv-sa")[0] == 0
    assert (tmp_path / "out/a.txt").read_text("utf-8").startswith("Als wir im * in die")
    assert (tmp_path / "out/b.txt").read_text("utf-8").startswith("Quand nous")
    assert "c.txt: seems to be in Italian" in refused("mask", "c.txt")
    assert posnoise("mask", "c.txt", "--language", "EN")[0] == 0


def test_a_verdict_names_its_language_and_a_published_method_asks_for_training(posnoise, tmp_path):
    write(tmp_path, {"q.txt": GERMAN[0], "k.txt": "\n\n".join(GERMAN[1:])})
    case = ("verify", "--questioned", "q.txt", "--known", "k.txt")
    _, out, error = posnoise(*case, "--json")
    assert (json.loads(out)["language"], json.loads(out)["reason"]) == ("de", None)
    assert "read as German" in error
    status, _, error = posnoise(*case, "--method", "coav")
    assert (status, "Give --train PATH" in error) == (2, True)


def test_german_is_scanned_and_grouped(posnoise, tmp_path):
    write(tmp_path, {f"all/{n}.txt": "\n\n".join(GERMAN[n : n + 2]) for n in (0, 2)})
    write(tmp_path, {"long.txt": "\n\n".join(GERMAN)})
    assert [row["reason"] for row in json.loads(posnoise("group", "all", "--json")[1])] == [
        None
    ] * 2
    assert json.loads(posnoise("scan", "long.txt", "--json")[1])["reason"] is None


def test_one_unreadable_language_in_a_masked_folder_is_named(posnoise, one_author):
    Path("texts").mkdir()
    for at, text in enumerate([ITALIAN, *(document.text for document in one_author.documents)]):
        Path(f"texts/{at}.txt").write_text(text, "utf-8")
    status, _, notices = posnoise("mask", "texts", "--out", "masked")
    assert (status, notices.count("\n")) == (0, 1)
    assert "0.txt" in notices
