"""Every method as it ships, on the test splits. Nothing is chosen by these figures."""

from collections.abc import Iterable, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from benchmarks.markdown import print_table
from posnoise_core.analysis.verify.published import PublishedVerifier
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


class _Answer(NamedTuple):
    score: float
    outcome: str
    same_author: bool


@cache
def _test_set(name: str) -> tuple[Corpus, PublishedVerifier]:
    if name == PRESIDENTS:
        authors = examples.presidents()
        return pair_authors(name, authors), PublishedVerifier(
            data.tagger, Population(name, authors)
        )
    return data.corpus(name, "test"), PublishedVerifier(data.tagger, data.population(name))


@cache
def _answers(name: str, method: MethodClass, masking: Masking) -> list[_Answer]:
    corpus, with_reference = _test_set(name)

    def answer(case: Case, same: bool) -> _Answer:
        opinion = with_reference.second_opinion(case, method, masking)
        return _Answer(opinion.score.value, opinion.outcome, same)

    return list(map(answer, corpus.cases, corpus.same_author))


def aucs(method: MethodClass, masking: Masking, genres: Iterable[str]) -> list[float]:
    """A case that cannot be assessed scores 0.5."""
    columns = (zip(*_answers(genre, method, masking), strict=True) for genre in genres)
    return [measure_all(scores, same)["auc"] for scores, _, same in columns]


def _called(names: Sequence[str], method: MethodClass, outcome: str, same_author: bool) -> str:
    answers = [one for name in names for one in _answers(name, method, POSNOISE)]
    return f"{fmean(a.outcome == outcome for a in answers if a.same_author == same_author):.1%}"


def _row(method: MethodClass, genres: Sequence[str]) -> list[object]:
    by_genre = aucs(method, POSNOISE, genres)
    rates = [
        _called(genres, method, o, same) for same in (True, False) for o in ("same", "different")
    ]
    strangers = _called([PRESIDENTS], method, "same", False)
    return [method.label, *by_genre, fmean(by_genre), *rates, strangers]


if __name__ == "__main__":
    names = sorted(data.TEN_GENRES)
    verdicts = ["Y same", "Y different", "N same", "N different", "Presidents: N same"]
    rows = (_row(method, names) for method in PUBLISHED.values())
    print_table(["Method", *names, "Mean", *verdicts], rows)
