"""Passages that stand in two places, also where words were dropped, added or changed.

A few words that agree make a seed. Seeds that follow each other in both places make a passage.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from posnoise_core.documents.disguises import INVISIBLE, skeleton

_WORD = re.compile(rf"\w[\w\u0300-\u036f{INVISIBLE}]*".replace("\u3164", "").replace("\uffa0", ""))
# From one seed to the next: how many words on, and how far the two places may drift apart.
_MOST_GAP, _MOST_DRIFT = 8, 3
_MOST_PLACES = 4


class Words(NamedTuple):
    skeletons: list[str]
    spans: list[tuple[int, int]]


class Seed(NamedTuple):
    at: int
    source: int
    offsets: tuple[int, ...]
    """The offsets of the words that agree, from `at`."""


@dataclass
class Passage:
    """A passage that two texts share, as word positions. The ends are inclusive."""

    start: int
    end: int
    source_start: int
    source_end: int
    agreeing: set[int]

    @property
    def length(self) -> int:
        return self.end - self.start + 1


def words_of(texts: Iterable[str]) -> list[Words]:
    folded = cache(skeleton)  # for this call only, so that no word outlives it
    matches = (list(_WORD.finditer(text)) for text in texts)
    return [Words([folded(w[0]) for w in words], [w.span() for w in words]) for words in matches]


def copied_passages(words: Sequence[str], source: Sequence[str], least: int) -> list[Passage]:
    """Return the copied passages, grown from rare word pairs that survive light edits."""
    wanted = set(words)
    places = defaultdict(list)
    for step in (1, 2):
        for at, pair in enumerate(zip(source, source[step:], strict=False)):
            if pair[0] in wanted and pair[1] in wanted:
                places[pair].append(at)
    seeds = (
        Seed(at, place, (0, step))
        for at in range(len(words))
        for step in (1, 2)
        if at + step < len(words)
        and len(matching := places.get((words[at], words[at + step]), ())) <= _MOST_PLACES
        for place in matching
    )
    return list(_chained(seeds, least))


def repeated_passages(texts: Sequence[Sequence[str]], least: int) -> list[Passage]:
    """Return the passages that repeat an earlier text. Positions run through all texts."""
    owners = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    words = [word for text in texts for word in text]
    if len(texts) < 2 or len(words) < least:
        return []
    grams = zip(*(words[offset:] for offset in range(4)), strict=False)
    _, firsts, inverse = np.unique(
        np.fromiter(map(hash, grams), np.int64), return_index=True, return_inverse=True
    )
    sources, is_whole = firsts[inverse], owners[:-3] == owners[3:]
    repeats = np.flatnonzero(is_whole & is_whole[sources] & (owners[sources] != owners[:-3]))
    by_pair = defaultdict(list)
    for at, source in zip(repeats.tolist(), sources[repeats].tolist(), strict=True):
        by_pair[owners[at], owners[source]].append(Seed(at, source, (0, 1, 2, 3)))
    return [passage for seeds in by_pair.values() for passage in _chained(seeds, least)]


def _chained(seeds: Iterable[Seed], least: int) -> Iterator[Passage]:
    """Chain ordered seeds, and yield the passages in which at least `least` words agree."""
    latest: dict[int, tuple[int, Passage]] = {}  # by the distance between the two places
    drifts = sorted(range(-_MOST_DRIFT, _MOST_DRIFT + 1), key=abs)
    long_enough = {}
    for at, source, offsets in seeds:
        for drift in drifts:
            before, passage = latest.get(source - at + drift, (-_MOST_GAP - 1, None))
            if passage and at - before <= _MOST_GAP:
                break
        else:
            passage = Passage(at, at, source, source, set())
        passage.agreeing.update(at + offset for offset in offsets)
        passage.end = max(passage.end, at + offsets[-1])
        passage.source_end = max(passage.source_end, source + offsets[-1])
        latest[source - at] = at, passage
        if len(passage.agreeing) >= least:
            long_enough[id(passage)] = passage
    yield from long_enough.values()
