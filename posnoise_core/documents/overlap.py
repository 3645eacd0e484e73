"""Find wording that texts share, by hashing every run of a few words."""

import re
from collections.abc import Iterable, Sequence, Set

import numpy as np
from numpy.typing import NDArray

RUN_WORDS = 8
_CLINGING = re.compile(r"[^\w\s]*[^\S\n]?")


def plain_words(text: str) -> list[str]:
    return [word.lower() for word in re.findall(r"\w+", text)]


def runs(words: Sequence[str]) -> list[int]:
    """Return a hash of the run that starts at each word, valid within this process only."""
    return list(map(hash, zip(*(words[start:] for start in range(RUN_WORDS)), strict=False)))


def runs_of(texts: Iterable[str]) -> set[int]:
    return {run for text in texts for run in runs(plain_words(text))}


def shared_spans(text: str, elsewhere: Set[int]) -> list[tuple[int, int]]:
    """Return the character ranges of `text` whose runs also occur elsewhere."""
    words = list(re.finditer(r"\w+", text))
    spans: list[tuple[int, int]] = []
    for at, run in enumerate(runs([word[0].lower() for word in words])):
        if run in elsewhere:
            start = words[at].start()
            if spans and start <= spans[-1][1]:
                start = spans.pop()[0]
            spans.append((start, words[at + RUN_WORDS - 1].end()))
    return spans


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Return the text without these ordered spans and the punctuation right after each."""
    parts, position = [], 0
    for start, end in spans:
        parts.append(text[position:start])
        clinging = _CLINGING.match(text, end)
        position = clinging.end() if clinging else end
    return "".join([*parts, text[position:]]).strip()


class RunIndex:
    """Answers, in time that follows the asked text, which of many texts share runs with it."""

    def __init__(self, texts: Iterable[str]) -> None:
        distinct = [_distinct_runs(text) for text in texts]
        self._sizes = np.array([len(of_text) for of_text in distinct])
        hashes = np.concatenate(distinct)
        order = np.argsort(hashes)
        self._hashes = hashes[order]
        self._owners = np.repeat(np.arange(len(distinct)), self._sizes)[order]

    def shares(self, text: str) -> NDArray[np.float64]:
        """Return each indexed text's shared runs, as a share of the shorter text's runs."""
        asked = _distinct_runs(text)
        return np.asarray(self._counts(asked) / np.maximum(1, np.minimum(self._sizes, len(asked))))

    def counts(self, text: str) -> NDArray[np.intp]:
        """Return how many runs each indexed text shares with this one."""
        return self._counts(_distinct_runs(text))

    def _counts(self, asked: NDArray[np.int64]) -> NDArray[np.intp]:
        first, end = (np.searchsorted(self._hashes, asked, side) for side in ("left", "right"))
        owners = [self._owners[first[at] : end[at]] for at in np.flatnonzero(end > first)]
        return np.bincount(np.concatenate([self._owners[:0], *owners]), minlength=len(self._sizes))

    def common_runs(self, authors: Sequence[int], least: int) -> frozenset[int]:
        """Return the runs that `least` or more authors use. `authors` has one number a text."""
        before_repeats = np.flatnonzero(np.diff(self._hashes) == 0)
        recurs = np.union1d(before_repeats, before_repeats + 1)
        pairs = np.stack([self._hashes[recurs], np.asarray(authors)[self._owners[recurs]]], axis=1)
        hashes, counts = np.unique(np.unique(pairs, axis=0)[:, 0], return_counts=True)
        return frozenset(hashes[counts >= least].tolist())


def _distinct_runs(text: str) -> NDArray[np.int64]:
    return np.fromiter(set(runs(plain_words(text))), np.int64)
