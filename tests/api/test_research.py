import io
import json
import math
from functools import partial

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import posnoise_core as workbench
from posnoise_core import WorkbenchError
from posnoise_core.cli.main import main
from posnoise_core.corpora import examples

pytestmark = pytest.mark.filterwarnings("ignore:.*have a note")


def written(path, authors, texts=3):
    rows = ({"author": a.name, "text": d.text} for a in authors for d in a.documents[:texts])
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return written(tmp_path_factory.mktemp("corpus") / "all.jsonl", examples.shuffled_presidents())


@pytest.fixture(scope="module")
def corpus(path):
    return workbench.load_corpus(path)


def shared_words(questioned, known):
    left, right = set(questioned.split()), set(" ".join(known).split())
    return len(left & right) / len(left | right)


def unmasked(corpus, *methods, **more):
    return workbench.evaluate(corpus, methods=methods, maskings="none", **more)


def test_the_table_is_the_commands(path, corpus, capsys):
    main(["evaluate", str(path), "--method", "coav", "--masking", "dv-sa", "--json"])
    (printed,) = json.loads(capsys.readouterr().out)
    (row,) = workbench.evaluate(corpus, methods="COAV", maskings=["dv-sa"]).to_dict("records")
    assert {key: row[key] for key in printed} == printed
    assert 0.5 < row["cllr"] < 1.1


def test_a_function_gets_masked_texts_and_is_calibrated(corpus):
    seen = []

    def watching(questioned, known):
        seen.append((questioned, known))
        return 1e6 * shared_words(questioned, known) - 7

    (row,) = workbench.evaluate(corpus, methods=[watching], maskings="posnoise").itertuples()
    assert (row.method, len(seen)) == ("watching", len(corpus))
    assert all("Ø" in text for questioned, known in seen for text in (questioned, *known))
    raw = [shared_words(*case) for case in seen[-row.cases :]]
    assert row.auc == pytest.approx(roc_auc_score(row.same_author, raw))
    assert row.accuracy > 0.6
    assert row.cllr < 1


def test_a_function_is_neither_turned_round_nor_merged_with_a_namesake(corpus):
    functions = partial(shared_words), lambda *case: -shared_words(*case), lambda *_: 1
    table = unmasked(corpus, *functions)
    assert list(table.method) == ["shared_words", "<lambda>", "<lambda> (2)"]
    assert list(table.auc) == pytest.approx([table.auc[0], 1 - table.auc[0], 0.5])
    assert list(table.cllr[1:]) == pytest.approx([1, 1], abs=0.01)
    tests = workbench.compare(table)
    assert list(tests["second"]) == ["<lambda>, none", "<lambda> (2), none", "<lambda> (2), none"]
    assert tests.auc_difference[0] == pytest.approx(table.auc[0] - table.auc[1])
    assert tests.auc_p[0] < 0.001


@pytest.mark.parametrize(
    "rescaled",
    [
        lambda v: v * 1e-200,
        lambda v: math.exp(-300 / (v + 0.3)),
        lambda v: v if v > 0.12 else -1e9,
    ],
)
def test_a_functions_order_is_kept_on_any_scale(corpus, rescaled):
    values = []

    def scaled(*case):
        values.append(rescaled(shared_words(*case)))
        return values[-1]

    (row,) = unmasked(corpus, scaled).itertuples()
    assert len(set(values)) > 10
    assert row.auc == pytest.approx(roc_auc_score(row.same_author, values[-row.cases :]), abs=0.01)


def test_only_results_on_the_same_texts_are_compared(corpus, tmp_path):
    table = unmasked(corpus, shared_words, "coav")
    stored = pd.read_json(io.StringIO(table.to_json()))
    assert workbench.compare(stored).auc_p[0] == pytest.approx(workbench.compare(table).auc_p[0])
    with pytest.raises(WorkbenchError, match="Store results as JSON"):
        workbench.compare(pd.read_csv(io.StringIO(table.to_csv())))
    other = unmasked(written(tmp_path / "a.jsonl", examples.shuffled_presidents(), 2), "coav")
    assert other.same_author[0] == table.same_author[0]
    with pytest.raises(WorkbenchError, match="on the same cases"):
        workbench.compare(pd.concat([table, other]))


def test_a_case_without_a_number_is_counted_and_told(corpus):
    def picky(questioned, known):
        return math.nan if len(questioned) % 4 == 0 else shared_words(questioned, known)

    with pytest.warns(UserWarning, match="were not assessed.*picky returned nan"):
        assert unmasked(corpus, picky).not_assessed[0] > 0


def test_paths_and_loaded_corpora_give_one_result(tmp_path):
    authors = examples.shuffled_presidents()
    test, train = (
        written(tmp_path / "a.jsonl", authors[:12]),
        written(tmp_path / "b.jsonl", authors[12:26]),
    )
    reference = written(tmp_path / "c.jsonl", authors[26:], texts=1)
    by_path = unmasked(str(test), "delta", shared_words, train=train, reference=reference)
    test, train, reference = map(workbench.load_corpus, (test, train, reference))
    assert by_path.equals(unmasked(test, "delta", shared_words, train=train, reference=reference))
    assert "reference texts by 17 authors" in reference._repr_html_()


@pytest.fixture
def without_training(tmp_path, write_case, one_author, two_authors):
    write_case(tmp_path / "c/a", one_author)
    write_case(tmp_path / "c/b", two_authors)
    (tmp_path / "c/truth.txt").write_text("a Y\nb N")
    return tmp_path / "c"


def test_reference_texts_alone_calibrate_a_method(without_training, path):
    assert math.isnan(unmasked(without_training, "coav").cllr[0])
    assert unmasked(without_training, "coav", reference=path).cllr[0] > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"methods": [shared_words]}, "needs a training corpus.*Pass train="),
        ({"methods": ["delta"]}, "Pass reference="),
        ({"methods": ["burrows"]}, "is no method.*ngram-tracing"),
        ({"methods": []}, "methods is empty"),
        ({"maskings": ["pos"]}, "There are: posnoise"),
        ({"runs": 0}, "whole numbers"),
        ({"train": ["a text"]}, "train must be the path"),
    ],
)
def test_a_mistake_names_its_remedy(without_training, arguments, message):
    with pytest.raises(WorkbenchError, match=message):
        workbench.evaluate(without_training, **arguments)


def test_a_functions_faults_are_its_own(corpus):
    with pytest.raises(WorkbenchError, match="returned a str"):
        unmasked(corpus, lambda questioned, known: "0.5")
    with pytest.raises(WorkbenchError, match="that it cannot: <lambda> returned nan"):
        unmasked(corpus, lambda questioned, known: math.nan)
    with pytest.raises(ZeroDivisionError):
        unmasked(corpus, lambda questioned, known: 1 / 0)


def test_the_audit_is_the_commands(path, corpus, capsys):
    main(["audit", str(path), "--all", "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert workbench.audit(corpus)[list(printed[0])].to_dict("records") == printed
    assert [finding["bias"] for finding in printed[6:]] == ["length", "known_texts", "topic"]


@pytest.mark.parametrize("masking", ["posnoise", "dv-sa", "dv-ma"])
def test_a_masked_text_has_its_reasons_and_stays_text(masking):
    text = 'The <img src="x"> zebras & I.'
    masked = workbench.mask_tokens(text, masking)
    assert str(masked) == workbench.mask(text, masking)
    assert all(text[token.start : token.end] == token.word for token in masked.tokens)
    assert {token.word: token.kept for token in masked.tokens}.items() >= {
        ("The", True),
        ("zebras", False),
    }
    assert masked._repr_html_().count("<") == 2 * len(masked.tokens) + 2
