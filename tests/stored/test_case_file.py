import hashlib
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.model_file import shipped_path
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.readers import archives
from posnoise_core.stored import case_file
from posnoise_core.workspace.saved_case import SavedCase
from posnoise_core.workspace.stored_result import StoredResult
from tests.english import ENGLISH

SPANS = st.builds(
    Span, st.just(0), st.just(1), st.sampled_from(Kind), st.booleans(), st.booleans(), st.text()
)
WRITERS = st.builds(
    Writer, st.text(), st.sampled_from(Grounds), st.text(), st.booleans(), st.tuples(st.text())
)
DOCUMENTS = st.builds(
    Document,
    st.text(),
    st.text().map("x".__add__),
    st.none() | st.binary(),
    st.lists(st.text(), max_size=2).map(tuple),
    st.lists(SPANS, max_size=1).map(tuple),
    *(st.booleans(), st.booleans(), st.lists(WRITERS, max_size=2).map(tuple), st.text()),
    st.lists(st.tuples(st.text(), st.text()), max_size=2).map(tuple),
    st.lists(st.text(), max_size=2).map(tuple),
    st.lists(st.tuples(st.text(), st.text()), max_size=2).map(tuple),
)
TEXTS = st.lists(DOCUMENTS, min_size=1, max_size=2).map(tuple)
AUTHORS = st.lists(st.builds(Author, WRITERS, TEXTS, st.text()), min_size=1, max_size=2)
SMALL = SavedCase(Case(Document("q", "One."), (Document("k", "Two."),)))


@given(DOCUMENTS, TEXTS, st.text(), AUTHORS)
def test_a_case_file_round_trips(questioned, known, notes, authors):
    saved = SavedCase(
        Case(questioned, known, notes), notes, Population("r", authors), None, authors, {"k": 9}
    )
    opened = case_file.from_bytes("c", case_file.to_bytes(saved))
    assert (opened.case, opened.notes, opened.settings) == (saved.case, notes, {"k": 9})
    assert opened.population.authors == opened.candidates == authors
    assert list(map(vars, opened.case.documents)) == list(map(vars, saved.case.documents))


@given(st.integers(0, 400), st.binary(min_size=1, max_size=3))
def test_a_damaged_file_is_refused_or_unharmed(at, junk):
    data = bytearray(case_file.to_bytes(SMALL))
    data[at : at + len(junk)] = junk
    try:
        opened = case_file.from_bytes("c", bytes(data))
    except InputError:
        return
    assert opened.case == SMALL.case


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 99}, "newer version"),
        ({"known": []}, "damaged"),
        ({"notes": 1}, "damaged"),
        ({"result": {"log10_lr": "high"}}, "damaged"),
    ],
)
def test_a_faulty_case_is_refused(change, message):
    contents = json.loads(archives.unzipped("", case_file.to_bytes(SMALL), 1)["case.json"]) | change
    with pytest.raises(InputError, match=message):
        case_file.from_bytes("c", archives.zipped({"case.json": json.dumps(contents).encode()}))


@pytest.mark.parametrize(
    "span", [[0, 99, "heading"], [2, 1, "heading"], [0, 1, "no such kind"], [0.5, 1, "heading"]]
)
def test_a_faulty_span_is_refused(span):
    contents = json.loads(archives.unzipped("", case_file.to_bytes(SMALL), 1)["case.json"])
    contents["questioned"]["apparatus"] = [[*span, False, False, ""]]
    with pytest.raises(InputError, match="damaged"):
        case_file.from_bytes("c", archives.zipped({"case.json": json.dumps(contents).encode()}))


def test_a_case_in_format_1_opens():
    opened = case_file.from_bytes("c", (Path(__file__).with_name("case-1.posnoise")).read_bytes())
    texts = Document("q.txt", "Café.", as_is=True), Document("k.txt", "Tea.", as_is=True)
    assert opened.case == Case(texts[0], texts[1:], "Case 7")
    assert opened.case.questioned.original == b"Caf\xe9."
    assert (opened.notes, opened.settings, opened.result) == ("Seen.", {"k": 9}, StoredResult(0.0))
    assert (opened.population.authors[0].name, opened.candidates[0].name) == ("A", "B")


def test_a_stored_result_names_what_has_changed(tagger, one_author):
    verdict = Verifier(tagger).verify(one_author)
    saved = SavedCase(one_author, result=StoredResult.of(verdict, None))
    stored = case_file.from_bytes("c", case_file.to_bytes(saved)).result
    assert stored.sha256["model"] == hashlib.sha256(shipped_path(ENGLISH).read_bytes()).hexdigest()
    assert len({stored.sha256[part] for part in ("model", "word_list", "tagger")}) == 3
    assert stored.discrepancy(verdict, None) is None
    older = stored._replace(log10_lr=0.1, sha256=stored.sha256 | {"word_list": "0" * 64})
    assert older.discrepancy(verdict, None).endswith("Changed since then: the word list.")


def test_senders_and_pooled_files_are_recovered_from_format_2():
    contents = json.loads(archives.unzipped("", case_file.to_bytes(SMALL), 1)["case.json"])
    for entry in (contents["questioned"], *contents["known"]):
        del entry["writers"], entry["pooled_from"]
        entry["author"] = "Oak <oak@example.org>; Elm"
        entry["changes"] = [f"pooled from a (1).txt (SHA-256 {'a' * 64}); accents composed"]
    data = archives.zipped({"case.json": json.dumps(contents | {"format_version": 2}).encode()})
    document = case_file.from_bytes("c", data).case.questioned
    assert [writer.key for writer in document.writers] == ["oak@example.org", "elm"]
    assert document.pooled_from == (("a (1).txt", "a" * 64),)


def test_a_result_in_another_language_blames_no_version(tagger, one_author):
    verdict = Verifier(tagger).verify(one_author)
    stored = StoredResult.of(verdict, None)._replace(log10_lr=-1, language="de")
    assert (
        stored.discrepancy(verdict, None) == "For the stored result, the texts were read as German."
    )
