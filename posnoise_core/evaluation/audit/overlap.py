"""B5: passages, names and rare strings that texts share. All is counted by hash, not by pair."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.documents.overlap import plain_words, runs, runs_of, shared_spans
from posnoise_core.evaluation.audit.finding import MOST_EXAMPLES, Finding
from posnoise_core.languages import Language
from posnoise_core.masking.vocabulary import names_in, rare_strings_in
from posnoise_core.methods.learning import Labels
from posnoise_core.progress import Progress, silent, tracked

_DOING = "Looking for overlap"
_PASSAGE_WORDS, _SEVERAL_NAMES, _SEVERAL_STRINGS = 10, 3, 3
# A name or string is rare if this many distinct texts have it at most, or this share of them.
_RARE_TEXTS, _RARE_SHARE = 3, 0.1
# The lead of same-author cases that is flagged. Authors do return to their own rare words.
_LEADS = {"a passage": 0.05, "several names": 0.2, "several rare strings": 0.2}
_MOST_CASES_WITH_PASSAGE, _MOST_LEAKED, _PART_OF_A_TEXT = 0.25, 0.05, 0.05


class _Shared(NamedTuple):
    passages: list[str]
    names: list[str]
    strings: list[str]

    @property
    def counts(self) -> list[bool]:
        several = len(self.names) >= _SEVERAL_NAMES, len(self.strings) >= _SEVERAL_STRINGS
        return [bool(self.passages), *several]


def overlap(
    corpus: Corpus,
    train: Corpus | None,
    test: Corpus,
    language: Language,
    progress: Progress = silent,
) -> Finding:
    same = np.array(corpus.same_author)
    shared = list(_within_cases(corpus.cases, language, progress))
    has = dict(zip(_LEADS, np.array([overlap.counts for overlap in shared]).T, strict=True))
    leads = {
        what: is_present[same].mean() - is_present[~same].mean() for what, is_present in has.items()
    }
    across_cases = _across_cases(corpus.cases, progress)
    across_splits = _across_splits(train, test) if train else []
    leaks = {"another case": float(np.mean(list(across_cases.values())))}
    if train:
        leaks["the training split"] = len(across_splits) / len(_texts(test.cases))
    leading = {w for w in has if leads[w] >= max(_LEADS[w], _chance_margin(has[w], same))}
    is_copied = bool(
        "a passage" in leading
        or has["a passage"].mean() > _MOST_CASES_WITH_PASSAGE
        or max(leaks.values()) > _MOST_LEAKED
    )
    worst = max(leads, key=lambda what: leads[what] / _LEADS[what])
    examples = [
        {"Where": f"{case.name} ({'NY'[bool(truth)]})", "Shared": "; ".join(items)[:300]}
        for case, truth, overlap in zip(corpus.cases, same, shared, strict=True)
        for items, counted in zip(overlap, overlap.counts, strict=True)
        if counted
    ][:MOST_EXAMPLES]
    for names, other in (
        (filter(across_cases.get, across_cases), "case"),
        (across_splits, "split"),
    ):
        examples += [{"Where": name, "Shared": f"wording, with another {other}"} for name in names][
            :MOST_EXAMPLES
        ]
    return Finding(
        "B5",
        "Overlap between texts",
        is_copied or bool(leading),
        float(max(*leads.values(), *leaks.values())),
        f"The two sides share {worst} in {has[worst][same].mean():.0%} of same-author cases and "
        f"{has[worst][~same].mean():.0%} of the others. "
        + " ".join(f"{s:.0%} of texts share a part with {where}." for where, s in leaks.items()),
        "Take same-author texts from different works, and remove quotations and boilerplate.",
        [
            {
                "The sides share": what,
                "Y cases": is_present[same].mean(),
                "N cases": is_present[~same].mean(),
            }
            for what, is_present in has.items()
        ],
        examples,
        is_copied,
    )


def _chance_margin(is_present: Labels, same: Labels) -> float:
    """Return twice the standard error of a difference between the classes."""
    return 2 * math.sqrt(is_present.var() * (1 / same.sum() + 1 / (~same).sum()))


def _texts(cases: Sequence[Case]) -> dict[str, str]:
    return {document.text: document.name for case in cases for document in case.documents}


def _within_cases(
    cases: Sequence[Case], language: Language, progress: Progress
) -> Iterator[_Shared]:
    texts = tracked(list(_texts(cases)), progress, _DOING)
    items = {text: (names_in(text, language), rare_strings_in(text)) for text in texts}
    having = Counter(item for names, strings in items.values() for item in names | strings)
    most = max(_RARE_TEXTS, _RARE_SHARE * len(items))
    for case in tracked(cases, progress, _DOING):
        text, known = case.questioned.text, [document.text for document in case.known]
        passages = (text[start:end] for start, end in shared_spans(text, runs_of(known)))
        names, strings = (
            sorted(
                item
                for item in items[text][kind] & set().union(*(items[k][kind] for k in known))
                if having[item] <= most
            )
            for kind in (0, 1)
        )
        yield _Shared([p for p in passages if len(p.split()) >= _PASSAGE_WORDS], names, strings)


def _across_cases(cases: Sequence[Case], progress: Progress) -> dict[str, bool]:
    """Tell for each text whether a part of it is in another case. Whole repeats are B4."""
    owners, seen = {}, set()
    for at, case in enumerate(tracked(cases, progress, _DOING)):
        for document in case.documents:
            if (words := hash(tuple(plain_words(document.text)))) not in seen:
                seen.add(words)
                owners[document] = at
    documents = tracked(list(owners), progress, _DOING)
    hashes = [np.unique(np.array(runs(plain_words(d.text)), np.int64)) for d in documents]
    everything, sizes = np.concatenate(hashes), list(map(len, hashes))
    cases_of = np.repeat(list(owners.values()), sizes)
    _, first, run = np.unique(everything, return_index=True, return_inverse=True)
    elsewhere = np.bincount(run, cases_of != cases_of[first][run], len(first))[run] > 0
    parts = np.split(elsewhere, np.cumsum(sizes)[:-1])
    return {
        document.name: bool(part.sum() > _PART_OF_A_TEXT * len(part))
        for document, part in zip(owners, parts, strict=True)
    }


def _across_splits(train: Corpus, test: Corpus) -> list[str]:
    trained = runs_of(_texts(train.cases))
    return [
        name
        for text, name in _texts(test.cases).items()
        if len((own := runs_of([text])) & trained) > _PART_OF_A_TEXT * len(own)
    ]
