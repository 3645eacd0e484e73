"""B4: texts and authors that serve in more than one case, and the balance of the classes."""

from collections import Counter, defaultdict
from statistics import fmean

from posnoise_core.corpora.case import Corpus
from posnoise_core.documents.document import Document
from posnoise_core.documents.overlap import plain_words
from posnoise_core.evaluation.audit.finding import MOST_EXAMPLES, Finding

_MOST_REUSED, _MOST_IMBALANCE = 0.05, 0.1


def homogeneity(corpus: Corpus) -> Finding:
    texts, authors = defaultdict(list), defaultdict(list)
    # Our own pairing takes each different-author case's texts from the same-author cases.
    cases = [
        case
        for case, same in zip(corpus.cases, corpus.same_author, strict=True)
        if same or not corpus.is_paired_here
    ]
    for case in cases:
        for document in case.documents:
            texts[_key(document)].append(document.name)
        for author in set(filter(None, case.authors)):
            authors[author].append(case.name)
    used, appearances = (sum(map(len, uses.values())) for uses in (texts, authors))
    text_reuse = 1 - len(texts) / used
    author_reuse = 1 - len(authors) / appearances if authors else 0.0
    author_row = {"Measure": "Appearances that are repeats", "Share": author_reuse}
    distinct = len({document.text for case in cases for document in case.documents})
    alike = f" ({len(texts):,} apart from typography)" if len(texts) < distinct else ""
    balance = fmean(corpus.same_author)
    named = (
        f"{len(authors):,} authors make {appearances:,} appearances."
        if authors
        else "The corpus does not name its authors."
    )
    repeated = [("Text", places[0], places) for places in texts.values()]
    repeated += [("Author", name, cases) for name, cases in authors.items()]
    repeated.sort(key=lambda repeat: -len(repeat[2]))
    return Finding(
        "B4",
        "Texts and authors used again",
        max(text_reuse, author_reuse) > _MOST_REUSED or abs(balance - 0.5) > _MOST_IMBALANCE,
        text_reuse,
        f"Of {used:,} texts, {distinct:,} are distinct{alike}. {named} {balance:.0%} of the cases "
        f"are by one author.{_paired_design_note(corpus)}",
        "Use each author and each text in one case only, and as many Y cases as N cases.",
        [
            {"Measure": "Uses of a text that are repeats", "Share": text_reuse},
            *([author_row] if authors else []),
            {"Measure": "Same-author cases", "Share": balance},
        ],
        [
            {"Kind": kind, "Name": name, "Uses": len(places), "Also in": ", ".join(places[1:4])}
            for kind, name, places in repeated[:MOST_EXAMPLES]
            if len(places) > 1
        ],
        is_of_copied_text=True,
    )


def _key(document: Document) -> int:
    return hash(tuple(plain_words(document.text)))


def _paired_design_note(corpus: Corpus) -> str:
    if corpus.is_paired_here:
        return (
            " The cases were made here from an author collection, with each text in one Y and one "
            "N case. That reuse is not the collection's, and is not counted."
        )
    uses = {True: Counter[int](), False: Counter[int]()}
    for case, same in zip(corpus.cases, corpus.same_author, strict=True):
        uses[same].update(map(_key, case.documents))
    remark = (
        " Each text stands in one Y and one N case. That is the POSNoise paper's paired design: no "
        "text gives the answer away, but the cases are not independent."
    )
    return remark if uses[True] == uses[False] and set(uses[True].values()) == {1} else ""
