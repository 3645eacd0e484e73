"""The published methods as they ship, on the test splits. Nothing is chosen by these figures."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import fmean

from benchmarks.markdown import print_table
from posnoise_core.analysis.second_opinion import SecondOpinion
from posnoise_core.analysis.verify import Verifier
from posnoise_core.corpora import examples
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.pairing import pair_authors
from posnoise_core.corpora.population import Population
from posnoise_core.evaluation.metrics import measure_all
from posnoise_core.masking.maskings import POSNOISE, Masking
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.registry import PUBLISHED
from tools import data

PRESIDENTS = "presidents"


@cache
def _test_set(name: str) -> tuple[Corpus, Verifier]:
    if name == PRESIDENTS:
        authors = examples.presidents()
        return pair_authors(name, authors), Verifier(data.tagger, Population(name, authors))
    return data.corpus(name, "test"), Verifier(data.tagger, data.population(name))


@cache
def _verdicts(name: str, method: MethodClass, masking: Masking) -> list[tuple[SecondOpinion, bool]]:
    corpus, verifier = _test_set(name)
    opinions = [verifier.second_opinion(case, method, masking) for case in corpus.cases]
    return list(zip(opinions, corpus.same_author, strict=True))


def aucs(method: MethodClass, masking: Masking) -> list[float]:
    """By genre. A case that cannot be assessed scores 0.5."""
    verdicts = [_verdicts(genre, method, masking) for genre in data.splits("test")]
    return [
        measure_all([v.score.value for v, _ in one], [y for _, y in one])["auc"] for one in verdicts
    ]


def _called(names: Sequence[str], method: MethodClass, outcome: str, same_author: bool) -> str:
    verdicts = [pair for name in names for pair in _verdicts(name, method, POSNOISE)]
    return f"{fmean(v.outcome == outcome for v, same in verdicts if same == same_author):.1%}"


def _length_score(case: Case) -> float:
    """What a verifier gains by noticing that known text is twice as long as the questioned one."""
    ratio = sum(len(d.text.split()) for d in case.known) / len(case.questioned.text.split())
    return -abs(math.log(ratio / 2))


def _row(method: MethodClass) -> list[object]:
    by_genre, genres = aucs(method, POSNOISE), list(data.splits("test"))
    rates = [
        _called(genres, method, o, same) for same in (True, False) for o in ("same", "different")
    ]
    return [
        method.label,
        *by_genre,
        fmean(by_genre),
        *rates,
        _called([PRESIDENTS], method, "same", False),
    ]


if __name__ == "__main__":
    header = [
        "Method",
        *data.splits("test"),
        "Mean",
        "Y same",
        "Y different",
        "N same",
        "N different",
    ]
    print_table([*header, "Presidents: N same"], map(_row, PUBLISHED.values()))
    corpora = [data.corpus(genre, "test") for genre in data.splits("test")]
    lengths = [
        measure_all(list(map(_length_score, c.cases)), c.same_author)["auc"] for c in corpora
    ]
    print_table(["", *data.splits("test"), "Mean"], [["Lengths alone", *lengths, fmean(lengths)]])
