"""A corpus as people pack it reads as the clean one, or the message names the true cause."""

import json

import pytest

from posnoise_core.corpora import loading
from posnoise_core.corpora.loading import corpus_at
from posnoise_core.errors import InputError
from posnoise_core.intake import listing
from posnoise_core.intake.readers.archives import zipped
from tests.uploads import corpus_of

README, TRUTH = {"README.md": b"About this corpus."}, {"truth.txt": b"EN1 Y\nEN2 N\n"}
CASES = {
    f"EN{n}/{role}.txt": f"{role} {n}".encode() for n in (1, 2) for role in ("unknown", "known01")
}
OTHERS = {path.replace("EN", "DE"): data for path, data in CASES.items()}
PAIRS = "\n".join(json.dumps({"id": f"EN{n}", "pair": ["a", f"unknown {n}"]}) for n in (1, 2))
SAME = "\n".join(json.dumps({"id": f"EN{n}", "same": n == 1}) for n in (1, 2))
WRONG = b"EN1 N\nEN2 Y"
PROBLEMS = [{"name": "EN1", "answer": "Y"}, {"name": "EN2", "answer": "N"}]


def under(folder, contents):
    return {f"{folder}/{path}": data for path, data in contents.items()}


def load(contents, notices=None):
    uploads = [("c.zip", zipped(contents))]
    given = corpus_of(uploads, (notices if notices is not None else []).append)
    return loading.load_benchmark(given, None, None)


PACKINGS = {
    "readme above": README | under("c", CASES | TRUTH),
    "truth above": TRUTH | under("c", CASES),
    "both, two up": README | TRUTH | under("a/b", CASES),
    "a paper beside it": {"paper.pdf": b"x", "code/run.py": b"x"} | under("c", CASES | TRUTH),
    "zip in a zip": {"inner.zip": zipped(under("c", CASES | TRUTH))},
    "truth beside the inner zip": README | TRUTH | {"inner.zip": zipped(CASES)},
    "unpacked beside its zip": {"c.zip": zipped(CASES | TRUTH)} | under("c", CASES | TRUTH),
    "pairs": README | {"truth.jsonl": SAME.encode(), "data/pairs.jsonl": PAIRS.encode()},
    "zipped splits": README | {f"{s}.zip": zipped(CASES | TRUTH) for s in ("train", "test")},
    "splits below a note": {"notes.txt": b"x"}
    | under("c/train", CASES | TRUTH)
    | under("c/test", CASES | TRUTH),
    "a truth for each split": under("train", CASES)
    | under("test", CASES)
    | {"train-truth.txt": b"EN1 N\nEN2 Y", "test_truth.txt": TRUTH["truth.txt"]},
    "one truth for both": under("train", OTHERS)
    | under("test", CASES)
    | {"truth.txt": b"DE1 N\nDE2 Y\n" + TRUTH["truth.txt"]},
    "an old truth above": TRUTH | {"truth_old.txt": WRONG} | under("c", CASES),
    "another format above": {"truth.txt": WRONG}
    | under("c", CASES | {"truth.json": json.dumps({"problems": PROBLEMS}).encode()}),
    "one split, two truths": under("test", CASES)
    | {"truth-train.txt": WRONG, "truth-test.txt": TRUTH["truth.txt"], "truth.txt": WRONG},
    "truths two above the splits": under("data/train", CASES)
    | under("data/test", CASES)
    | {"train-truth.txt": WRONG, "test-truth.txt": TRUTH["truth.txt"]},
    "a backup among the cases": CASES | TRUTH | {"backup.zip": zipped(OTHERS), "x.zip": b"torn"},
    "a backup above the cases": under("c", CASES | TRUTH) | {"backup.zip": zipped(OTHERS)},
    "one split is zipped": under("train", OTHERS | {"truth.txt": b"DE1 N\nDE2 Y"})
    | {"test.zip": zipped(CASES | TRUTH)},
    "a paper beside the zip": {"paper.pdf": b"x", "run.py": b"x", "c.zip": zipped(CASES | TRUTH)},
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_any_packing_gives_the_same_cases(packing):
    test = load(PACKINGS[packing]).test
    assert [case.questioned.text for case in test.cases] == ["unknown 1", "unknown 2"]
    assert test.same_author == [True, False]


def test_what_is_passed_over_is_named():
    load(PACKINGS["a paper beside it"], notices := [])
    assert {notice.split()[0] for notice in notices} == {"c.zip/paper.pdf", "c.zip/code"}


TEXTS = {f"{name}/{n}.txt": f"{name} {n}".encode() for name in "ab" for n in (1, 2)}


@pytest.mark.parametrize(
    "contents",
    [
        README | under("all", TEXTS),
        {"README_first.txt": b"x", "metadata.csv": b"name,born\na,1900"} | under("all", TEXTS),
        {"notes.txt": b"x"} | under("all", TEXTS),
        TEXTS | {"backup.zip": zipped(TEXTS)},
        README | {"all.zip": zipped(TEXTS)},
        {f"{name}.zip": zipped({"1.txt": name.encode()}) for name in "ab"},
    ],
)
def test_any_packing_gives_the_same_authors(contents):
    given = corpus_of([("c.zip", zipped(contents))], print)
    assert [author.name for author in loading.load_population(given).authors] == ["a", "b"]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (
            under("essays", CASES | TRUTH) | under("novels", CASES | TRUTH),
            r"2 folders \(essays, novels",
        ),
        (under("train", CASES) | under("test", CASES) | TRUTH, "both have a case EN1"),
        (
            {f"{split}/pairs.jsonl": PAIRS.encode() for split in ("train", "test")}
            | {"truth.jsonl": SAME.encode()},
            "both have a case EN1",
        ),
        (under("c", CASES) | {"truth1.txt": WRONG, "truth2.txt": WRONG}, "several truth files"),
        (under("test", CASES) | {"train-truth.txt": WRONG}, "has no truth.txt"),
        (README | under("c", CASES), "has no truth.txt"),
        ({"a.zip": b"torn"}, "c.zip/a.zip: is damaged"),
        (
            {"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped(CASES)})})})},
            "over 3 deep",
        ),
    ],
)
def test_the_true_cause_is_named(contents, cause):
    with pytest.raises(InputError, match=cause):
        load(contents)


def test_an_inner_zip_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(listing, "MAX_MEGABYTES", 1)
    with pytest.raises(InputError, match="over the limit"):
        load({"inner.zip": zipped(CASES | TRUTH | {"EN1/known02.txt": b"a" * 2_000_000})})


def test_a_truth_file_above_the_given_folder_is_pointed_out(tmp_path):
    for path, data in PACKINGS["truth above"].items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)
    with pytest.raises(InputError, match="in the folder above"):
        loading.load_corpus(corpus_at(tmp_path / "c"))
    assert loading.load_corpus(corpus_at(tmp_path)).same_author == [True, False]
