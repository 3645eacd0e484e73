"""The same awkward folder, on disk, zipped and uploaded, given to every way in."""

import json
import pickle
import re
import warnings
from pathlib import Path

import openpyxl
import pytest

import posnoise_core
from posnoise_core.cli.main import main
from posnoise_core.corpora import examples, loading
from posnoise_core.errors import InputError
from posnoise_core.intake import listing
from posnoise_core.intake.files import Files
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.intake.texts import read_together
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.candidates import read_candidates
from tests.classes import write

PLACES = ("oak/plain", "oak/linked/far", "oak/packed", "elm/deep", "elm/back", "fir/zipped")
TEXTS = {
    place.rpartition("/")[2]: examples.excerpt(f"{year}-Wilson-1", 330).text.encode()
    for year, place in enumerate(PLACES, start=1913)
}
PASSED_OVER = {"README.md", "ReadMe.txt", "LICENSE", "photo.JPG", "backup.zip"}
AWKWARD = {
    "README.md": b"About these texts.",
    "LICENSE": b"Free.",
    ".DS_Store": b"\0",
    "__MACOSX/oak/._plain.txt": b"\0",
    "oak/plain.txt": TEXTS["plain"],
    "oak/ReadMe.txt": b"About this writer.",
    "oak/~$plain.docx": b"\0",
    "oak/photo.JPG": b"\0",
    "oak/more.ZIP": zipped({"../packed.txt": TEXTS["packed"], ".hidden": b"\0"}),
    "elm/outer.zip": zipped({"inner": zipped({"deep.txt": TEXTS["deep"]})}),
    "elm/windows.zip": zipped({"sub\\": b"", "sub\\back.txt": TEXTS["back"]}),
    "fir.zip": zipped({"zipped.txt": TEXTS["zipped"]}),
    "backup.zip": zipped({"all/oak/plain.txt": b"An older draft."}),
}
LINKED = {"oak/linked/far.txt": TEXTS["far"]}


@pytest.fixture(params=["folder", "zip"])
def given(request, tmp_path, monkeypatch, tagger):
    monkeypatch.chdir(tmp_path)
    Path("other.txt").write_text(examples.excerpt("1984-Reagan-1", 400).text, "utf-8")
    if request.param == "zip":
        Path("all.zip").write_bytes(zipped({f"all/{n}": d for n, d in (AWKWARD | LINKED).items()}))
        return "all.zip"
    write(tmp_path / "all", AWKWARD)
    Path("all/oak/linked").symlink_to(write(tmp_path / "elsewhere", {"far.txt": TEXTS["far"]}))
    return "all"


def names_in(notices):
    return set(re.findall(r"([^/\\ ]+) was not read", " ".join(map(str, notices))))


def found_in(texts):
    return sorted(n for n, data in TEXTS.items() for text in texts if data.decode() in text)


def stems(names):
    return sorted(Path(name).stem for name in names)


def run(capsys, *arguments):
    assert main(list(arguments)) == 0
    return capsys.readouterr()


def by_read(path, capsys):
    out, error = run(capsys, "read", path, "--as-is")
    return found_in([out]), [error]


def by_known(path, capsys):
    arguments = "verify", "--questioned", "other.txt", "--known", path
    record = json.loads(run(capsys, *arguments, "--json", "--report", "r.xlsx").out)
    rows = openpyxl.load_workbook("r.xlsx")["Items"].values
    return stems(row[1] for row in rows if str(row[0]).startswith("Known")), record["warnings"]


def by_mask(path, capsys):
    error = run(capsys, "mask", path, "--masking", "dv-sa", "--out", "masked").err
    return stems(file for file in Path("masked").rglob("*") if file.is_file()), [error]


def by_group(path, capsys):
    return assessed(json.loads(run(capsys, "group", path, "--json").out))


def by_group_function(path, capsys):
    return assessed(posnoise_core.group(path))


def by_scan(path, capsys):
    return assessed(list(map(json.loads, run(capsys, "scan", path, "--json").out.splitlines())))


def assessed(rows):
    unread = [row for row in rows if "not read" in (row["reason"] or "")]
    return stems(row["file"] for row in rows if row not in unread), [r["reason"] for r in unread]


def by_read_text(path, capsys):
    with warnings.catch_warnings(record=True, action="always") as caught:
        return found_in([posnoise_core.read_text(path)]), [one.message for one in caught]


def as_text_box(files):
    collection, faults = read_together(files)
    assert not faults
    return found_in([document.text for document in collection.documents]), collection.unread


def as_authors(authors, notices):
    assert sorted(author.name for author in authors) == ["elm", "fir", "oak"]
    return found_in([d.text for author in authors for d in author.documents]), notices


def as_candidates(files):
    return as_authors(read_candidates(files, (notices := []).append), notices)


def as_reference(files):
    corpus = loading.as_corpus(files, (notices := []).append)
    return as_authors(loading.load_population(corpus).authors, notices)


def as_class(files):
    new = Files.uploaded((f"new/{name}.txt", b"New.") for name in ("oak", "elm", "fir"))
    earlier = [one for one in roster.read_class(new, files) if not one.is_new]
    read = [one for one in earlier if one.text.document]
    assert {one.student for one in read} == {"oak", "elm", "fir"}
    assert not any(one.student for one in earlier if "README" in one.text.name)
    return found_in([one.text.document.text for one in read]), [one.text.fault for one in earlier]


READERS = (as_text_box, as_candidates, as_reference, as_class)
COMMANDS = (by_read, by_known, by_mask, by_group, by_group_function, by_scan, by_read_text)


@pytest.mark.parametrize("way", COMMANDS)
def test_every_command_reads_the_same_files_and_names_the_same_others(given, way, capsys):
    read, notices = way(given, capsys)
    assert (read, names_in(notices)) == (sorted(TEXTS), PASSED_OVER)


@pytest.mark.parametrize("way", READERS)
def test_so_does_every_reader_behind_the_pages(given, way):
    uploads = [(f"all/{name}", data) for name, data in (AWKWARD | LINKED).items()]
    if given.endswith(".zip"):
        uploads = [(given, Path(given).read_bytes())]
    for files in (Files.at(Path(given)), Files.uploaded(uploads)):
        read, notices = way(files)
        assert (read, names_in(notices)) == (sorted(TEXTS), PASSED_OVER)


@pytest.mark.parametrize(
    "arguments",
    [
        ["read"],
        ["mask", "--out", "masked"],
        ["group"],
        ["scan"],
        ["screen", "--new", "a.txt", "--earlier"],
        ["verify", "--questioned", "a.txt", "--known"],
        ["verify", "--questioned", "a.txt", "--candidates"],
        ["verify", "--questioned", "a.txt", "--known", "a.txt", "--reference"],
        ["verify", "--cases"],
        ["evaluate"],
    ],
    ids=" ".join,
)
def test_one_limit_holds_for_all(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(listing, "MAX_MEGABYTES", 1)
    half = zipped({"a.txt": b"a" * 600_000})
    write(tmp_path, {"a.txt": "Text.", "big.zip": zipped({"1.zip": half, "2.zip": half})})
    assert main([*arguments, "big.zip"]) == 2
    assert "big.zip: is over the limit of 200,000 files or 1 MB" in capsys.readouterr().err


def test_a_link_back_is_passed_over_and_a_broken_one_is_a_fault(tmp_path):
    write(tmp_path, {"a/b/1.txt": "One."})
    (tmp_path / "a/b/up").symlink_to(tmp_path)
    (tmp_path / "a/gone.txt").symlink_to(tmp_path / "nothing")
    collection, (fault,) = read_together(Files.at(tmp_path / "a"))
    assert [document.text for document in collection.documents] == ["One."]
    assert "up was not read, as it links back" in collection.unread[0]
    assert "gone.txt: cannot be read" in str(fault)


def test_a_readme_that_is_named_is_read_but_is_no_candidate(tmp_path):
    paths = sorted(write(tmp_path, {"README.md": "Mine.", "oak.txt": "Oak."}).iterdir())
    assert len(read_together(Files.at(*paths))[0].documents) == 2
    assert [author.name for author in read_candidates(Files.at(*paths), print)] == ["oak.txt"]


def test_a_zip_is_not_merged_with_a_folder_of_its_name_nor_taken_for_a_copy():
    uploads = {"oak/1.txt": b"A.", "oak.zip": zipped({"2.txt": b"B."}), "2.txt": b"Other."}
    files = Files.uploaded((f"all/{name}", data) for name, data in uploads.items())
    assert {author.name for author in read_candidates(files, print)} == {"oak", "oak.zip", "2.txt"}


def test_files_are_read_when_they_are_needed_and_travel_with_their_bytes(tmp_path):
    (file,) = Files.at(write(tmp_path, {"a.txt": "Old."}))
    (tmp_path / "a.txt").write_text("New.")
    sent = pickle.dumps(file)
    (tmp_path / "a.txt").unlink()
    assert pickle.loads(sent).read() == b"New."
    with pytest.raises(InputError, match="cannot be read"):
        file.read()


@pytest.mark.parametrize("given", ["folder"], indirect=True)
def test_no_output_replaces_an_input_behind_a_link(given, capsys):
    arguments = "verify", "--questioned", "other.txt", "--known", given
    assert main([*arguments, "--report", "elsewhere/far.txt"]) == 2
    assert "is an input" in capsys.readouterr().err


ROWS = ("Red Oak", "r1", "A."), ("Red Elm", "r2", "B."), ("Red Oak", "r1", "C.")


@pytest.mark.parametrize(
    "header",
    ["author,x", "Student,Student ID", "Name,E-mail", "Full name,x", "Author name,x", "Writer,x"],
)
def test_a_table_names_the_same_writers_for_every_use(header):
    table = f"{header},Essay\n" + "\n".join(map(",".join, ROWS))
    files = Files.uploaded([("t.csv", table.encode())])
    matching = roster.read_class(Files.uploaded([("new.txt", b"New.")]), files)[1:]
    reference = loading.load_population(loading.as_corpus(files, print)).authors
    for pairs in (
        [(w.name, d.text) for w, own in read_together(files)[0].by_writer.items() for d in own],
        [(a.name, d.text) for a in read_candidates(files, print) for d in a.documents],
        [(a.name, d.text) for a in reference for d in a.documents],
        [(one.student, one.text.document.text) for one in matching],
    ):
        assert sorted(pairs) == sorted((name, text) for name, _, text in ROWS)


def test_a_tables_namesakes_stay_apart():
    files = Files.uploaded([("t.csv", b"author,email,text\nOak,a@x.org,A.\nOak,b@x.org,B.")])
    assert [a.name for a in read_candidates(files, print)] == ["Oak <a@x.org>", "Oak <b@x.org>"]
    assert read_together(files)[0].is_mixed
