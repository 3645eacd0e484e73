import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from posnoise_core.calibration import published_fits
from posnoise_core.corpora import examples, loading

QUICK = ["--masking", "dv-sa", "--json"]


@pytest.fixture
def corpus(posnoise, write_case):
    benchmark = loading.from_authors("", examples.presidents()[::2])
    for split, found in (("train", benchmark.train), ("test", benchmark.test)):
        lines = []
        for case, same in zip(found.cases, found.same_author, strict=True):
            write_case(Path("c", split, case.name), case)
            lines.append(f"{case.name} {'Y' if same else 'N'}\n")
        Path("c", split, "truth.txt").write_text("".join(lines))
    return benchmark.test


def test_rows_tables_and_answer_files_agree(posnoise, corpus):
    status, out, error = posnoise(
        "evaluate", "c/test", "--train", "c/train", "--reference", "c/train", "--out", "out",
        "--method", "profile", "--method", "spatium",
        "--masking", "none", "--k", 100, "--k", 300, *QUICK,
    )  # fmt: skip
    assert (status, error) == (0, "")
    rows = json.loads(out)
    assert [(row["method"], row["masking"], row["k"]) for row in rows] == [
        (method, *masking)
        for masking in (("none", None), ("dv-sa", 100), ("dv-sa", 300))
        for method in ("profile", "spatium")
    ]
    for name in ("accuracy", "auc", "c_at_1", "f05u", "brier", "final"):
        assert all(r["intervals"][name][0] < r[name] < r["intervals"][name][1] for r in rows)
    assert rows[0]["settings"].keys() == {"Lu", "Lk", "n", "d"}
    answers = pd.read_csv("out/answers/spatium.dv-sa-300/answers.txt", sep=" ", header=None)
    assert answers[0].tolist() == [case.name for case in corpus.cases]
    assert roc_auc_score(corpus.same_author, answers[1]) == pytest.approx(rows[-1]["auc"])
    assert pd.read_csv("out/results.csv")["auc"].tolist() == pytest.approx([r["auc"] for r in rows])


def test_an_author_collection_needs_nothing_else(posnoise):
    rows = [(a.name, d.text) for a in examples.presidents()[::2] for d in a.documents]
    pd.DataFrame(rows, columns=["author", "text"]).to_csv("authors.csv", index=False)
    pd.DataFrame([(n < 30, t) for n, (_, t) in enumerate(rows)], columns=["label", "text"]).to_csv(
        "t.csv"
    )
    status, out, _ = posnoise("evaluate", "authors.csv", "--method", "nncd", "--topics", "t.csv")
    assert status == 0
    for part in ("Table 7", "Table 6", "Table 3", "Function words only", "of 1 comparisons"):
        assert part in out


def test_what_a_method_lacks_is_said(posnoise, refused, corpus):
    assert "--reference" in refused("evaluate", "c", "--method", "lambdag")
    assert "--train" in refused("evaluate", "c/test", "--method", "baff", "--k", 300)
    status, out, error = posnoise("evaluate", "c/test", "--k", 300, *QUICK)
    assert (status, [row["method"] for row in json.loads(out)]) == (0, ["coav", "occav"])
    assert error.count("left out") == 4


def test_verify_takes_the_same_corpora(posnoise, refused, corpus):
    cases = ["verify", "--cases", "c/test", "--masking", "dv-sa", "--k", 300]
    assert "--reference" in refused(*cases, "--method", "nncd")
    assert "--train" in refused(*cases, "--method", "baff")
    for options in (["baff", "--train", "c/train"], ["nncd", "--reference", "c/train"]):
        status, out, _ = posnoise(*cases, "--answers", "a.jsonl", "--method", *options)
        scores = [json.loads(line)["score"] for line in out.splitlines()]
        assert (status, len(scores)) == (0, len(corpus.cases))
        assert len(set(scores)) > 1
        assert [
            json.loads(line)["value"] for line in Path("a.jsonl").read_text().splitlines()
        ] == scores


def test_the_built_in_ratio_runs_beside_the_others_and_alone_has_a_cllr(posnoise, corpus):
    methods = ["--method", "built-in", "--method", "coav"]
    maskings = ["--masking", "posnoise", "--masking", "none"]
    status, out, _ = posnoise("evaluate", "c/test", *methods, *maskings, "--json")
    cllrs = {(row["method"], row["masking"]): row["cllr"] for row in json.loads(out)}
    assert status == 0
    assert 0 < cllrs.pop(("built-in", "posnoise")) < 2
    assert cllrs == {("coav", "posnoise"): None, ("coav", "none"): None}


def test_a_run_is_not_resumed_once_the_shipped_numbers_differ(posnoise, corpus, monkeypatch):
    def brier():
        _, out, _ = posnoise("evaluate", "c/test", "--method=coav", "--out=out", *QUICK)
        return json.loads(out)[0]["brier"]

    before, ready = brier(), published_fits.ready
    assert brier() == before

    def refitted(*arguments, **named):
        method = ready(*arguments, **named)
        return replace(method, marks=[mark + 0.01 for mark in method.marks])

    monkeypatch.setattr(published_fits, "ready", refitted)
    assert brier() != before
