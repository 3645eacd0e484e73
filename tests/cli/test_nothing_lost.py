"""Commands ask before they guess, omit nobody, leak nothing, and keep a result they cannot file."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import docx
import openpyxl
import psutil
import pytest
from distributed import LocalCluster

from posnoise_core import workers
from posnoise_core.corpora.examples import presidents
from posnoise_core.errors import WorkbenchError
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.reporting import formats
from posnoise_core.reporting.blocks import Report, Table
from posnoise_core.stored import case_file
from posnoise_core.workspace.saved_case import SavedCase
from tests.classes import write


def word_text(path):
    document = docx.Document(path)
    cells = (cell.text for table in document.tables for row in table.rows for cell in row.cells)
    return " ".join([*(paragraph.text for paragraph in document.paragraphs), *cells])


def test_a_guess_is_printed_and_that_table_confirms_it(posnoise):
    names = "new/Oak_bees.txt", "new/Elm_buses.txt", "old/Oak_trains.txt", "old/Elm_rivers.txt"
    write(Path(), {name: f"On {name}." for name in names})
    command = "screen", "--new", "new", "--earlier", "old", "--json"
    status, table, error = posnoise(*command)
    assert (status, "--matching" in error, "new/Oak_bees.txt,Oak,new" in table) == (2, True, True)
    Path("my matching.csv").write_text(table.replace("old/Elm_rivers.txt,Elm", "Elm_rivers.txt,"))
    status, out, _ = posnoise(*command, "--matching", "my matching.csv", "--report", "r.docx")
    assert (status, [row["student"] for row in json.loads(out)]) == (0, ["Elm", "Oak"])
    report = word_text("r.docx")
    assert "Excluded by the examiner. It had been matched to Elm." in report
    assert (
        "run: posnoise screen --new new --earlier old --json --matching 'my matching.csv'" in report
    )


def test_a_suspect_without_a_text_has_a_row_and_stays_open(posnoise, two_authors):
    files = {"q.txt": two_authors.questioned.text, "all/Elm.docx": b"PK\x03\x04"}
    write(Path(), files | {f"all/Oak/{at}.txt": d.text for at, d in enumerate(two_authors.known)})
    _, out, _ = posnoise(
        "verify", "--questioned=q.txt", "--candidates=all", "--json", "--report=r.docx"
    )
    oak, elm = json.loads(out)["candidates"]
    assert (oak["verdict"], elm["name"], "is damaged" in elm["reason"]) == (
        "different",
        "Elm.docx",
        True,
    )
    assert "stay open: Elm.docx" in (report := word_text("r.docx"))
    assert "against each candidate" not in report


def test_page_one_says_that_another_candidate_got_support(posnoise, one_author, two_authors):
    files = {"q.txt": one_author.questioned.text, "known.txt": presidents()[3].documents[0].text}
    write(Path(), files | {f"all/Oak/{at}.txt": d.text for at, d in enumerate(one_author.known)})
    write(Path(), {"all/Elm.txt": presidents()[9].documents[0].text})
    posnoise(
        "verify", "--questioned=q.txt", "--known=known.txt", "--candidates=all", "--report=r.docx"
    )
    assert "Other candidates got support: Oak." in word_text("r.docx").partition("The examiner")[0]


def test_a_saved_case_keeps_its_training_corpus(posnoise, one_author):
    rows = ({"author": a.name, "text": d.text} for a in presidents()[:24] for d in a.documents)
    Path("train.jsonl").write_text("\n".join(map(json.dumps, rows)))
    plain = SavedCase(one_author)
    training = (("train.jsonl", Path("train.jsonl").read_bytes()),)
    write(
        Path(),
        {
            "plain": case_file.to_bytes(plain),
            "whole": case_file.to_bytes(replace(plain, training=training)),
        },
    )
    command = "verify", "--method=coav", "--masking=dv-sa", "--json"
    fitted = posnoise(*command, "--case=plain", "--train=train.jsonl")[1]
    assert posnoise(*command, "--case=whole")[1] == fitted != posnoise(*command, "--case=plain")[1]


@pytest.mark.parametrize("name", ["case.posnoise", "case.zip", "case.txt"])
def test_a_saved_case_is_never_read_as_texts(refused, one_author, name):
    write(Path(), {name: case_file.to_bytes(SavedCase(one_author)), "k.txt": "Known."})
    for command in (["verify", "--known=k.txt", "--questioned"], ["read"], ["repeat"]):
        assert "Open it with “Open a saved case”" in refused(*command, name)


def test_masking_copies_only_real_truth_files_and_names_what_stays(posnoise):
    table = "name,text\n=HYPERLINK(1),The zebra left.\n"
    files = {"a/answers.txt": "The zebra left.\n", "b/truth.txt": "EN001 Y\n", "t.csv": table}
    book = openpyxl.Workbook()
    for row in (["name", "text"], ["=1+1", "The zebra left."]):
        book.active.append(row)
    write(Path("in"), files)
    book.save("in/t.xlsx")
    _, _, told = posnoise("mask", "in", "--out", "out")
    assert Path("out/a/answers.txt").read_text() == "The # left.\n"
    assert Path("out/b/truth.txt").read_text() == "EN001 Y\n"
    assert "truth.txt: copied unmasked" in told
    assert told.count("these columns stay unmasked: name.") == 2
    assert "\n'=HYPERLINK(1),The # left." in Path("out/t.csv").read_text()
    cells = openpyxl.load_workbook("out/t.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), ("The # left.", "s")]


def test_a_workbook_never_touches_the_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "there is none"))
    assert (
        formats.to_bytes(Report("", "", [Table("T", ["Name"], [["Oak"]])]), "r.xlsx")[:2] == b"PK"
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_report_that_cannot_be_written_loses_no_result(posnoise, refused, one_author, write_case):
    folder = write_case(Path("c"), one_author)
    command = "verify", "--questioned", folder / "unknown.txt", "--known", folder / "known01.txt"
    Path("file").touch()
    assert "is no folder" in refused(*command, "--report", "file/r.docx")
    Path("full.docx").symlink_to("/dev/full")
    status, out, error = posnoise(*command, "--json", "--report", "full.docx")
    assert (status, out, "No space left" in error) == (2, posnoise(*command, "--json")[1], True)


def test_a_cluster_without_workers_or_scheduler_is_told_in_a_line(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_FOR_A_WORKER", 0.5)
    options = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    with LocalCluster(
        n_workers=0, processes=False, worker_dashboard_address=None, **options
    ) as cluster:
        address = cluster.scheduler_address
        with (
            pytest.raises(WorkbenchError, match="has had no worker"),
            workers.start_workers(1, address),
        ):
            pass
        cluster.scale(1)
        cluster.wait_for_workers(1)
        with workers.start_workers(1, address) as on_cluster:
            results = on_cluster.map(time.sleep, [0, *[0.5] * 20])
            next(results)
            cluster.close()
            with pytest.raises(WorkbenchError, match="was lost"):
                list(results)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal")
def test_sigterm_leaves_no_partial_file_and_no_process(tmp_path, tagger):
    text = presidents()[0].documents[0].text
    write(
        tmp_path,
        {
            "in.zip": zipped(
                {
                    f"{at}.txt": f"{at} {text[: 200 if at < 400 else None]}".encode()
                    for at in range(1200)
                }
            )
        },
    )
    script = "from posnoise_core.cli.main import main; raise SystemExit(main())"
    arguments = "mask", "in.zip", "--out=out", "--jobs=2", "--language=en"
    process = psutil.Popen(
        [sys.executable, "-c", script, *arguments], cwd=tmp_path, stderr=subprocess.PIPE
    )
    while process.poll() is None and not any(tmp_path.rglob("*.partial")):
        time.sleep(0.1)
    children = process.children(recursive=True)
    process.send_signal(signal.SIGTERM)
    assert (process.communicate()[1], process.returncode) == (b"", 143)
    _, alive = psutil.wait_procs(children, timeout=60)
    assert children
    assert [one for one in alive if one.status() != psutil.STATUS_ZOMBIE] == []
    assert not any(path.is_file() for path in (tmp_path / "out").rglob("*"))
