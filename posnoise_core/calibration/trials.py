"""Trials: cases whose answer is known, drawn from authors' texts. They serve every method."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import reduce
from operator import add
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.pairing import take_words
from posnoise_core.corpora.population import shuffle_key
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.overlap import runs_of, shared_spans, without
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.built_in import MOST_TOKENS
from posnoise_core.methods.contract import Lengths
from posnoise_core.methods.tokens import Tokens

FOLDS, SEED = 4, 0
LEAST_AUTHORS, LEAST_LENGTHS = 10, Lengths(100, 100)
HALVED = (
    "Few reference authors have two texts, so single texts were halved. Halves are more alike than "
    "separate texts: the validation flatters the method, and the ratio leans towards different "
    "authors."
)
_SAMPLE_SIZE, _SAMPLE_SIZE_PER_TEXT = 3000, 1200
_COMMON_CASES, _SHARE_OF_COMMON_CASES = (Lengths(250, 500), Lengths(900, 2200)), 0.4
# An author who can fill this share of the wanted lengths is long enough for a draw.
_SHARE_TO_FILL, _LEAST_TO_DRAW_FROM = 0.6, 4
MOST_CANDIDATES, _DRAWS_PER_AUTHOR = 60, 12
_END_OF_TEXT = "\f"

ChooseLengths = Callable[[np.random.Generator], Lengths]
_Units = TypeVar("_Units", Tokens, tuple[str, ...])
"""A text as masked tokens, for the built-in method; or as words, for a method to mask itself."""


class TooFewTrialsError(CannotAssessError):
    """The authors are too few, or their texts too short, to validate on."""


class TrialAuthor(NamedTuple, Generic[_Units]):
    texts: tuple[_Units, ...]
    topic: str = ""
    name: str = ""

    @property
    def size(self) -> int:
        return sum(map(len, self.texts))

    @property
    def sample(self) -> _Units:
        """The openings of the texts, which stand for the author in a background."""
        each = max(_SAMPLE_SIZE_PER_TEXT, _SAMPLE_SIZE // len(self.texts))
        return _joined([text[:each] for text in self.texts], _SAMPLE_SIZE)

    @property
    def is_long_enough(self) -> bool:
        return self.size >= sum(LEAST_LENGTHS)


class Draw(NamedTuple, Generic[_Units]):
    """Two trials. Their questioned texts have one length, so length cannot give the answer."""

    known: _Units
    own: _Units
    strangers: _Units
    candidate: int
    stranger: int
    """Like `candidate`, a place among the authors who were drawn from."""


class TrialCases(NamedTuple):
    corpus: Corpus
    """Each candidate's case by one author, and then their case by two."""
    lengths: Lengths
    from_halves: bool


def distinct_openings(
    author: Author, most_words: int, elsewhere: Set[int] = frozenset()
) -> list[Document]:
    """Return the author's texts without repeated passages, which a real case would lose too.

    `elsewhere` has the runs of words that other authors use.
    """
    seen, openings = set(elsewhere), []
    for document in sorted(author.documents, key=shuffle_key):
        for opening in take_words([document], round(_SHARE_TO_FILL * most_words)):
            shared = [] if document.as_is else shared_spans(opening.text, seen)
            seen |= runs_of([opening.text])
            if text := without(opening.text, shared):
                openings.append(Document(document.name, text))
    return take_words(openings, most_words)


def usable(authors: Sequence[TrialAuthor[_Units]]) -> tuple[list[TrialAuthor[_Units]], bool]:
    """Return the authors with enough text, and whether single texts had to be halved."""
    authors = [author for author in authors if author.is_long_enough]
    if len(authors) < LEAST_AUTHORS:
        raise TooFewTrialsError(
            f"Too few reference authors: {len(authors)} besides the case's own have about 200 "
            f"words or more, where a calibration needs {LEAST_AUTHORS}. Fifty are better."
        )
    from_halves = sum(len(author.texts) > 1 for author in authors) < LEAST_AUTHORS
    return [_halved(author) if from_halves else author for author in authors], from_halves


def in_folds(authors: Sequence[TrialAuthor[_Units]]) -> list[list[TrialAuthor[_Units]]]:
    """Deal the authors out, so that each fold gets its share of every topic."""
    ordered = sorted(authors, key=lambda author: (len(author.texts) > 1, author.topic))
    return [ordered[fold::FOLDS] for fold in range(FOLDS)]


def any_lengths(rng: np.random.Generator) -> Lengths:
    """Draw lengths evenly in the logarithm, with more of those that most cases have."""
    is_common = rng.random() < _SHARE_OF_COMMON_CASES
    least, most = np.log(_COMMON_CASES if is_common else (LEAST_LENGTHS, MOST_TOKENS))
    questioned, known = np.exp(rng.uniform(least, most))
    return Lengths(round(questioned), round(known))


def draw(
    authors: Sequence[TrialAuthor[_Units]], draws: int, lengths: ChooseLengths | Lengths
) -> Iterator[Draw[_Units]]:
    """Yield up to `draws` draws, each with a stranger of the candidate's topic if there is one."""
    sizes = np.array([author.size for author in authors])
    rng = np.random.default_rng([SEED, sizes.sum()])
    candidates = [at for at in np.argsort(-sizes, kind="stable") if len(authors[at].texts) > 1]
    for _ in range(draws if candidates and len(authors) > 1 else 0):
        wanted = lengths if isinstance(lengths, Lengths) else lengths(rng)
        long_enough = (sizes[candidates] >= _SHARE_TO_FILL * sum(wanted)).sum()
        at = int(rng.choice(candidates[: max(long_enough, _LEAST_TO_DRAW_FROM)]))
        own, known = split_texts(authors[at], wanted.questioned / sum(wanted), rng)
        others = np.delete(np.arange(len(authors)), at)
        size = min(wanted.questioned, sum(map(len, own)), sizes[others].max())
        strangers = others[sizes[others] >= size].tolist()
        strangers = [
            one for one in strangers if authors[one].topic == authors[at].topic
        ] or strangers
        stranger = strangers[rng.integers(len(strangers))]
        strangers_texts = shuffled(authors[stranger], rng)
        passage = excerpt(known, wanted.known, rng)
        if size >= LEAST_LENGTHS.questioned and len(passage) >= LEAST_LENGTHS.known:
            questioned = excerpt(own, size, rng), excerpt(strangers_texts, size, rng)
            yield Draw(passage, *questioned, at, stranger)


def cases_of_one_length(authors: Sequence[Author], lengths: Lengths) -> TrialCases:
    """Return one draw for each author as cases, for a method whose score moves with the length.

    They have the `lengths` in words, or the greatest that half of the authors can fill.
    """
    in_words, from_halves = usable([_in_words(author, 3 * sum(lengths)) for author in authors])
    able = sum(len(author.texts) > 1 for author in in_words)
    wanted = max(LEAST_AUTHORS, min(MOST_CANDIDATES, able) // 2)
    while True:
        draws = draw(in_words, _DRAWS_PER_AUTHOR * able, lengths)
        full = {one.candidate: one for one in draws if (len(one.own), len(one.known)) == lengths}
        shrunk = np.maximum(np.round(0.9 * np.array(lengths)), np.minimum(lengths, LEAST_LENGTHS))
        shorter = Lengths(*map(int, shrunk))
        if len(full) >= wanted or shorter == lengths:
            break
        lengths = shorter
    if len(full) < LEAST_AUTHORS:
        raise TooFewTrialsError(
            f"Too few reference authors: {len(full)} have {lengths.questioned} words in one text "
            f"and {lengths.known} more, where a calibration needs {LEAST_AUTHORS}."
        )
    cases = [
        _case(words, one.known, (in_words[one.candidate].name, in_words[writer].name))
        for one in list(full.values())[:MOST_CANDIDATES]
        for words, writer in ((one.own, one.candidate), (one.strangers, one.stranger))
    ]
    corpus = Corpus("The reference texts", cases, [True, False] * (len(cases) // 2))
    return TrialCases(corpus, lengths, from_halves)


def _in_words(author: Author, most_words: int) -> TrialAuthor[tuple[str, ...]]:
    """Split the texts into words. The last is marked, so that an excerpt can be split again."""
    texts = (document.text.split() for document in distinct_openings(author, most_words))
    marked = tuple((*words[:-1], words[-1] + _END_OF_TEXT) for words in texts)
    return TrialAuthor(marked, author.topic, author.name)


def _case(questioned: Sequence[str], known: Sequence[str], writers: tuple[str, str]) -> Case:
    texts = (Document(writers[0], text) for text in " ".join(known).split(_END_OF_TEXT) if text)
    return Case(Document(writers[1], " ".join(questioned)), tuple(texts), "", writers)


def _halved(author: TrialAuthor[_Units]) -> TrialAuthor[_Units]:
    text, *others = author.texts
    return (
        author
        if others
        else author._replace(texts=(text[: len(text) // 2], text[len(text) // 2 :]))
    )


def shuffled(author: TrialAuthor[_Units], rng: np.random.Generator) -> list[_Units]:
    return [author.texts[at] for at in rng.permutation(len(author.texts))]


def split_texts(
    author: TrialAuthor[_Units], share: float, rng: np.random.Generator
) -> tuple[list[_Units], list[_Units]]:
    """Split an author's whole texts in two, with about `share` of their size in the first part."""
    texts = shuffled(author, rng)
    ends = np.cumsum([len(text) for text in texts[:-1]])
    cut = 1 + int(np.abs(ends - share * author.size).argmin())
    return texts[:cut], texts[cut:]


def excerpt(texts: Sequence[_Units], size: int, rng: np.random.Generator) -> _Units:
    """Return `size` units of the texts end to end, from a random place in the first."""
    room = min(len(texts[0]) - LEAST_LENGTHS.questioned, sum(map(len, texts)) - size)
    start = int(rng.integers(max(1, room)))
    return _joined(texts, start + size)[start:]


def _joined(texts: Sequence[_Units], size: int) -> _Units:
    needed = int(np.searchsorted(np.cumsum([len(text) for text in texts]), size)) + 1
    joined: _Units = reduce(add, texts[:needed])
    return joined[:size]
