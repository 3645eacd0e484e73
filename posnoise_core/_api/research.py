"""Experiments and audits, as tables."""

import warnings
from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any

import pandas as pd

from posnoise_core._api.corpus import CorpusOrPath, assembled, population_of
from posnoise_core.errors import InputError, MissingCorpusError
from posnoise_core.evaluation import experiment, planning, tables
from posnoise_core.evaluation.audit import corpus as auditing
from posnoise_core.evaluation.journal import digest
from posnoise_core.evaluation.paired import all_pairs
from posnoise_core.languages.detection import set_or_detected
from posnoise_core.masking.maskings import NO_MASKING, Masking
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.registry import METHODS
from posnoise_core.methods.user_function import as_method

_Method = str | Callable[[str, list[str]], float]


def evaluate(
    corpus: CorpusOrPath,
    *,
    train: CorpusOrPath | None = None,
    reference: CorpusOrPath | None = None,
    methods: _Method | Iterable[_Method] | None = None,
    maskings: str | Iterable[str] = ("none", "posnoise", "dv-sa"),
    k: int | Iterable[int] = 170,
    runs: int = 11,
    language: str | None = None,
) -> pd.DataFrame:
    """Return a row for each method under each masking.

    A method is a name, or a function of the masked questioned text and the list of masked known
    texts, which is higher for one author.
    """
    ks, named = _listed("k", k), _methods(methods)
    if not all(isinstance(number, Integral) and int(number) > 0 for number in (*ks, runs)):
        raise InputError("k and runs must be whole numbers from 1.")
    wanted = [
        Masking(str(m).lower(), int(one)) for m in _listed("maskings", maskings) for one in ks
    ]
    benchmark = assembled(corpus, train, reference)
    test, is_masked = benchmark.test, set(wanted) != {Masking(NO_MASKING)}
    name = test.name if is_masked else ""
    chosen = set_or_detected(language, (d.text for d in test.sample), name)
    try:
        cells, left_out = planning.plan_strictly(benchmark, named, wanted, chosen)
    except MissingCorpusError as error:
        raise InputError(_with_remedy(error)) from None
    running = experiment.Experiment(benchmark, Tagger(chosen), runs)
    results, _ = experiment.sorted_out(running.run(cells))
    for notice in (*(f"Left out: {_with_remedy(e)}" for e in left_out), *tables.notices(results)):
        warnings.warn(notice, stacklevel=2)
    cases = {
        "same_author": tuple(test.same_author),
        "cases_sha256": digest((None, case.documents) for case in test.cases),
    }
    rows = (tables.record(result) | {"scores": tuple(result.scores)} | cases for result in results)
    return pd.DataFrame(rows).astype({"k": "Int64", "cllr": float})


def compare(results: pd.DataFrame) -> pd.DataFrame:
    """Return a paired test for each two rows of `evaluate`."""
    columns = ["method", "masking", "k", "scores", "same_author", "cases_sha256"]
    if not (isinstance(results, pd.DataFrame) and {*columns} <= {*results} and len(results) > 1):
        raise InputError("Give two or more whole rows of the table that evaluate returned.")
    if any(isinstance(scores, str) for scores in results["scores"]):
        raise InputError("The scores have become text, as in a CSV file. Store results as JSON.")
    if len(truths := set(map(tuple, results["same_author"]))) > 1 or (
        results["cases_sha256"].nunique() > 1
    ):
        raise InputError("A paired test needs results on the same cases.")
    named = [
        (f"{method}, {masking}" + ("" if pd.isna(k) else f" {k}"), scores)
        for method, masking, k, scores, *_ in results[columns].itertuples(index=False)
    ]
    return pd.DataFrame(all_pairs(named, truths.pop()))


def audit(
    corpus: CorpusOrPath,
    *,
    train: CorpusOrPath | None = None,
    idf: CorpusOrPath | None = None,
    language: str | None = None,
) -> pd.DataFrame:
    """Return a row for each of the paper's six biases, and for length, known texts and topic."""
    benchmark = assembled(corpus, train, None)
    texts = (document.text for document in benchmark.test.sample)
    chosen = set_or_detected(language, texts, benchmark.test.name)
    outside = None if idf is None else population_of("idf", idf)
    findings = auditing.audit(benchmark, chosen, outside, tagger=Tagger(chosen))
    return pd.DataFrame(findings)[["bias", "title", "flagged", "figure", "summary", "remedy"]]


def _listed(name: str, given: object) -> list[Any]:
    listed = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not listed:
        raise InputError(f"{name} is empty. Name at least one.")
    return listed


def _methods(given: object) -> list[MethodClass]:
    """Return the methods for the given names and functions. Two functions of one name stay two."""
    listed = [] if given is None else _listed("methods", given)
    methods, taken = [], {one.lower() for one in listed if isinstance(one, str)}
    for one in listed:
        if isinstance(one, str) and one.lower() in METHODS:
            methods.append(METHODS[one.lower()])
        elif callable(one) and not isinstance(one, type):
            name = own = getattr(getattr(one, "func", one), "__name__", type(one).__name__)
            for number in range(2, len(listed) + 2):
                name = f"{own} ({number})" if name in taken else name
            taken.add(name)
            methods.append(as_method(one, name))
        else:
            raise InputError(
                f"{one!r} is no method. Give a function of the questioned text and the list of "
                f"known texts, or one of: {', '.join(METHODS)}."
            )
    return methods


def _with_remedy(error: InputError) -> str:
    return (
        f"{error} Pass {error.lacking}=." if isinstance(error, MissingCorpusError) else str(error)
    )
