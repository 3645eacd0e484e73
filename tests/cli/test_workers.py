"""Several cores, a cluster and a resumed run all give what one process gives."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

from posnoise_core.corpora import loading
from posnoise_core.corpora.examples import presidents
from posnoise_core.evaluation import journal, scoring
from posnoise_core.masking.maskings import Masking

EVALUATE = ["evaluate", "authors.jsonl", "--json", "--runs=3", "--masking=dv-sa"]
EVALUATE += [f"--method={name}" for name in ("coav", "baff", "spatium")]


@pytest.fixture
def serial(posnoise):
    rows = ({"author": a.name, "text": d.text} for a in presidents() for d in a.documents)
    Path("authors.jsonl").write_text("\n".join(map(json.dumps, rows)))
    status, out, _ = posnoise(*EVALUATE)
    assert (status, len(json.loads(out))) == (0, 3)
    return out


def test_jobs(posnoise, serial, one_author, write_case):
    assert posnoise(*EVALUATE, "--jobs=2")[1] == serial
    names = sorted(write_case(Path("c"), one_author).iterdir())
    assert posnoise("mask", *names, "--jobs=2") == posnoise("mask", *names)


def test_a_cluster_that_loses_a_worker(posnoise, serial, monkeypatch):
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        victims, add = [cluster.workers[0].pid], journal.Journal.add

        def kill_after_first_step(*arguments):
            if victims:
                os.kill(victims.pop(), 9)
            add(*arguments)

        monkeypatch.setattr(journal.Journal, "add", kill_after_first_step)
        assert posnoise(*EVALUATE, "--scheduler", cluster.scheduler_address)[1] == serial
    assert not victims


def test_an_interrupted_run_resumes_but_not_on_other_input(posnoise, serial, monkeypatch):
    calls, score = [], scoring.score

    def interrupted_once(*arguments, **options):
        calls.append(len(arguments[0]))
        if len(calls) == 2:
            raise KeyboardInterrupt
        return score(*arguments, **options)

    monkeypatch.setattr(scoring, "score", interrupted_once)
    assert posnoise(*EVALUATE, "--out=out")[0] == 130
    with Path("out", journal.FILE_NAME).open("a") as file:
        file.write('\n["cut off')
    with monkeypatch.context() as patch:
        patch.setattr(scoring, "learn", pytest.fail)
        assert posnoise(*EVALUATE, "--out=out")[1] == serial
    assert sum(calls[2:]) == json.loads(serial)[0]["cases"] - calls[0]
    Path("authors.jsonl").write_text(Path("authors.jsonl").read_text().replace(" the ", " a "))
    assert posnoise(*EVALUATE, "--out=out")[1] == posnoise(*EVALUATE)[1] != serial


def test_streamed_pairs_give_the_same_and_each_text_is_masked_once(posnoise, monkeypatch):
    texts = [author.documents[0].text for author in presidents()[:7]]
    pairs = ({"id": at, "pair": [texts[at % 7], texts[at % 5]]} for at in range(50))
    Path("pairs.jsonl").write_text("\r\n".join(map(json.dumps, pairs)), "utf-8-sig")
    truth = ({"id": at, "same": at % 7 == at % 5} for at in range(50))
    Path("truth.jsonl").write_text("\n".join(map(json.dumps, truth)))
    command = ["evaluate", "pairs.jsonl", "--json", "--masking=dv-sa", "--method=coav"]
    expected, masked, apply = posnoise(*command), [], Masking.apply
    monkeypatch.setattr(loading, "_MOST_BYTES_KEPT", 0)
    monkeypatch.setattr(Masking, "apply", lambda *given: masked.append(given[1]) or apply(*given))
    assert posnoise(*command) == expected
    assert (expected[0], len(masked)) == (0, 7)


@pytest.mark.parametrize("arguments", [["--help"], ["mask", "-", "--masking=dv-sa"]])
def test_light_commands_load_no_heavy_package(arguments):
    script = "from posnoise_core.cli.main import main; raise SystemExit(main())"
    command = [sys.executable, "-X", "importtime", "-c", script, *arguments]
    done = subprocess.run(command, input="A text.", capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "posnoise_core" in loaded
    assert loaded.isdisjoint({"spacy", "streamlit", "sklearn"})
