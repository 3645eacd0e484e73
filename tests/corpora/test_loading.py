import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from posnoise_core.corpora import loading
from posnoise_core.corpora.loading import corpus_at
from posnoise_core.errors import InputError
from posnoise_core.intake import listing
from tests.uploads import corpus_of

ROWS = [("A", 'One, "quoted";\n\ntext'), ("A", "Café two"), ("B", "Three"), ("B", "Four")]
AUTHORS = {"A": [ROWS[0][1], ROWS[1][1]], "B": ["Three", "Four"]}
CASES = [("a vs a", "q1", ["k1"], True), ("EN002", "q2", ["k2"], False)]
PAN = {
    "a vs a/unknown.txt": "q1",
    "a vs a/known01.txt": "k1",
    "EN002/Unknown.TXT": "q2",
    "EN002/KNOWN01.txt": "k2",
}
PAIRS = "".join(json.dumps({"id": n, "pair": [*k, q]}) + "\n" for n, q, k, _ in CASES)
TRUTH = "".join(
    json.dumps({"id": n, "same": y, "authors": ["x", 7]}) + "\n" for n, *_, y in CASES[::-1]
)


@pytest.fixture(params=["folder", "zip", "wrapped zip", "upload", "gztar"])
def stored(request, tmp_path):
    def store(contents):
        root = tmp_path / "top" / "corpus"
        for name, data in (contents | {".DS_Store": b"\0", "__MACOSX/._x": b"\0"}).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        if request.param == "folder":
            return corpus_at(root)
        inside = root.parent if request.param == "wrapped zip" else root
        form = "gztar" if request.param == "gztar" else "zip"
        path = Path(shutil.make_archive(tmp_path / "corpus", form, inside))
        if request.param == "upload":
            return corpus_of([("Corpus.ZIP", path.read_bytes())])
        return corpus_at(path)

    return store


def cases_of(corpus):
    return sorted(
        (case.name, case.questioned.text, [d.text for d in case.known], same)
        for case, same in zip(corpus.cases, corpus.same_author, strict=True)
    )


def authors_of(found):
    return {a.name: [d.text for d in a.documents] for a in loading.load_population(found).authors}


def as_csv(rows, **options):
    csv.writer(text := io.StringIO(), **options).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "contents",
    [
        PAN | {"truth.txt": "a vs a Y\nEN002 N\n"},
        PAN | {"Truth.TXT": "\ufeffcase\tanswer\r\n\r\nen002\tn\r\na vs a\ty \r\n"},
        PAN | {"truth.txt": "a vs a;Y\nEN002,N".encode("utf-16")},
        PAN
        | {
            "truth.json": json.dumps(
                {"problems": [{"name": n, "answer": "NY"[y]} for n, *_, y in CASES]}
            )
        },
        {"pairs.jsonl": PAIRS, "truth.jsonl": TRUTH},
        {"small.jsonl": f"\ufeff{PAIRS}\r\n", "small-truth.jsonl": TRUTH},
    ],
)
def test_pan_corpora(stored, contents):
    assert cases_of(loading.load_corpus(stored(contents))) == sorted(CASES)


def test_a_pairs_file_finds_its_truth_and_its_authors(tmp_path):
    (tmp_path / "pairs.jsonl").write_text(PAIRS)
    (tmp_path / "truth.jsonl").write_text(TRUTH)
    assert loading.load_corpus(corpus_at(tmp_path / "pairs.jsonl")).cases[0].authors == (
        "x",
        "7",
    )


def test_train_and_test_folders_are_told_apart(stored):
    contents = {f"pan-{split}/{n}": t for split in ("training", "test") for n, t in PAN.items()}
    contents["pan-training/truth.txt"] = "a vs a N\nEN002 Y"
    found = stored(contents | {"pan-test/truth.txt": "a vs a Y\nEN002 N"})
    benchmark = loading.load_benchmark(found, None, None)
    assert cases_of(benchmark.test) == sorted(CASES) != cases_of(benchmark.train)
    assert benchmark.population is None
    assert authors_of(found) == {"Author of EN002": ["k2"], "Author of a vs a": ["k1"]}


@pytest.mark.parametrize(
    "contents",
    [
        {f"{author}/{n}.txt": text for n, (author, text) in enumerate(ROWS)} | {"README.md": "x"},
        {"a.jsonl": "\n".join(json.dumps({"Author": a, "text": t}) for a, t in ROWS)},
        {"a.csv": as_csv([("author", "text"), *ROWS, ("a ", "Café two"), ("C", "")])},
        {
            "a.CSV": as_csv(
                [("Texts",), (), (" Author", "TEXT"), *ROWS, ("", "")], delimiter=";"
            ).encode("cp1252")
        },
        {
            "a.tsv": as_csv([("text", "author"), *(r[::-1] for r in ROWS)], delimiter="\t").encode(
                "utf-16"
            )
        },
    ],
)
def test_author_collections(stored, contents):
    assert authors_of(stored(contents)) == AUTHORS


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (PAN, "has no truth.txt"),
        (PAN | {"truth.txt": "a vs a Y\nEN002 ?"}, "no answer .* for EN002"),
        (PAN | {"truth.txt": "a vs a Y\nEN002 N\nEN002 Y"}, "both answers for EN002"),
        (PAN | {"truth.txt": "a vs a Y\nEN002 Y"}, "needs same-author and different-author"),
        (PAN | {"truth.json": "[]"}, 'must list "problems"'),
        ({"pairs.jsonl": PAIRS}, "no truth.jsonl beside it"),
        ({"pairs.jsonl": PAIRS * 2, "truth.jsonl": TRUTH}, "line 3: repeats the id"),
        (
            {"pairs.jsonl": PAIRS.replace('"k1", ', ""), "truth.jsonl": TRUTH},
            "line 1: .* two texts",
        ),
        ({"a.jsonl": '{"author": "A", "text": "x"}\n[1'}, "line 2: is not a JSON object"),
        ({"a.jsonl": '{"pen": "A", "text": "x"}'}, "no column for the writer"),
        ({"a.csv": "author,words\nA,x"}, "no column for the text"),
        ({"a.csv": "author,text\nA,x\nA,one, two"}, "line 3: has more cells"),
        ({"a.csv": 'author,text\nA,"open\nB,x'}, "line 2: has a stray double quote"),
        ({"a.csv": "author,text\n,x"}, "line 2: It has a text but no author"),
        ({"a.csv": "author,text\nA,x\nB,y"}, "too few authors with two or more texts"),
        ({}, "holds no files"),
    ],
)
def test_a_fault_is_named(stored, contents, message):
    with pytest.raises(InputError, match=message):
        loading.load_corpus(stored(contents))


def test_a_damaged_or_swollen_zip_is_refused(monkeypatch):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/x.txt", "x" * 2_000_000)
    data = buffer.getvalue()
    with pytest.raises(InputError, match="is damaged"):
        corpus_of([("c.zip", data[:-30])])
    with pytest.raises(InputError, match="is damaged"):
        loading.load_population(corpus_of([("c.zip", data[:40] + b"\xff" * 9 + data[49:])]))
    monkeypatch.setattr(listing, "MAX_MEGABYTES", 1)
    with pytest.raises(InputError, match="over the limit"):
        corpus_of([("c.zip", data)])


def test_a_damaged_or_oversized_tar_archive_is_named(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text("word " * 300_000)
    path = Path(shutil.make_archive(tmp_path / "corpus", "gztar", tmp_path / "in"))
    with pytest.raises(InputError, match=r"cut\.tgz.*damaged"):
        corpus_of([("cut.tgz", path.read_bytes()[:200])])
    monkeypatch.setattr(listing, "MAX_MEGABYTES", 1)
    with pytest.raises(InputError, match=r"corpus\.tar\.gz.* 1 MB"):
        corpus_at(path)


def test_too_few_authors_says_how_many_are_needed():
    table = as_csv([("author", "text"), *ROWS]).encode()
    population = loading.load_population(corpus_of([("few.csv", table)]))
    with pytest.raises(InputError, match="2, where 4 are needed"):
        loading.from_authors("few", population.authors)
