"""Small live demonstrations, on the presidents' addresses."""

import random
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from posnoise_core.corpora import examples
from posnoise_core.corpora.building import Recipe, build
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.documents.document import Document
from posnoise_core.evaluation.audit.typography import heterogeneity
from posnoise_core.languages import Language
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.tagging.tagger import TaggedText

BASE_RATES, PLANTED_BIAS = "5. What a flag means", "6. How a benchmark misleads"
SHARE_CAUGHT = 0.7
"""About what screening finds of the work that is not a student's own."""
_WAR_AND_RECOVERY = ("1943-Roosevelt-1", "1934-Roosevelt-1", "1935-Roosevelt-1")


class Step(NamedTuple):
    """One token on its way through Algorithm 1."""

    token: str
    word_class: str
    list_entry: str
    reason: str
    written: str


def algorithm_steps(tagged: TaggedText) -> Iterator[Step]:
    from spacy.glossary import GLOSSARY

    masked = posnoise(tagged)
    for token in masked.tokens:
        word = masked.original(token)
        why = f"{'kept' if token.kept else 'masked'}: {token.reason.value.lower()}"
        yield Step(word, GLOSSARY.get(token.tag, token.tag), token.entry, why, token.mask or word)


@cache
def topic_traps() -> dict[str, Case]:
    """Return two cases that were picked to show how topic misleads."""
    return {
        "Two authors, one subject": examples.example_cases()["Two authors, one topic"],
        "One author, two subjects": examples.case_of(*_WAR_AND_RECOVERY),
    }


def posterior(prior: float, ratio: float) -> float:
    """Return the probability by Bayes' rule: the prior odds times the ratio."""
    return prior * ratio / (prior * ratio + 1 - prior)


class Flags(NamedTuple):
    """The numbers of students to expect."""

    caught: int
    accused: int
    missed: int
    cleared: int


def expected_flags(students: int, outsiders: int, false_flags: float) -> Flags:
    """Return the expected outcomes if `outsiders` students did not write their own work."""
    honest = students - outsiders
    caught, accused = round(SHARE_CAUGHT * outsiders), round(false_flags * honest)
    return Flags(caught, accused, outsiders - caught, honest - accused)


@cache
def planted_accuracy(share: float, language: Language) -> float:
    """Return the accuracy of typography alone once this share of the N cases is retyped."""
    corpus, rng = _clean_corpus(language), random.Random(0)
    strangers = [at for at, same in enumerate(corpus.same_author) if not same]
    retyped = set(rng.sample(strangers, len(strangers))[: round(share * len(strangers))])
    cases = [
        Case(_retyped(case.questioned), case.known, case.name) if at in retyped else case
        for at, case in enumerate(corpus.cases)
    ]
    return heterogeneity(Corpus(corpus.name, cases, corpus.same_author)).figure


@cache
def _clean_corpus(language: Language) -> Corpus:
    return build(
        "Presidents", examples.presidents(), Recipe("paired", 300), language
    ).benchmark.test


def _retyped(document: Document) -> Document:
    return Document(document.name, re.sub(r"(?<=\.) ", "  ", document.text))
