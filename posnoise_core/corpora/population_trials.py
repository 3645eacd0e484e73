"""Cases with known answers, made from a population at the lengths of the case in hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.pairing import take_words
from posnoise_core.corpora.population import shuffle_key
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import CannotAssessError

LEAST_AUTHORS, MOST_AUTHORS = 10, 60
_LEAST_WORDS = 100, 200


class Trials(NamedTuple):
    corpus: Corpus
    """Each author gives one case by one author and one by two, and all have the same lengths."""
    questioned_words: int
    known_words: int
    from_halves: bool

    @property
    def authors(self) -> int:
        return len(self.corpus.cases) // 2


def make_trials(authors: Sequence[Author], questioned: int, known: int) -> Trials:
    """As long as asked, or as long as half of the authors can fill."""
    from_halves = sum(len(author.documents) > 1 for author in authors) < LEAST_AUTHORS
    share = questioned / (questioned + known)
    sides = {
        author: _sides(_halved(author, share) if len(author.documents) == 1 else author, share)
        for author in authors
        if from_halves or len(author.documents) > 1
    }
    sizes = {author: tuple(map(word_count, pair)) for author, pair in sides.items()}
    wanted = max(LEAST_AUTHORS, min(MOST_AUTHORS, len(sides)) // 2)
    for least in (wanted, LEAST_AUTHORS):
        lengths = questioned, known
        while len(fit := _filling(sizes, lengths)) < least and (shorter := _shorter(lengths)):
            lengths = shorter
        if len(fit) >= least:
            fit = sorted(fit[:MOST_AUTHORS], key=lambda author: author.topic)
            return Trials(_paired(fit, sides, *lengths), *lengths, from_halves)
    raise CannotAssessError(
        f"Too few reference authors for a ratio: {len(fit)} have {lengths[0]} words in one text "
        f"and {lengths[1]} more, where {LEAST_AUTHORS} are needed."
    )


def cut(case: Case, questioned: int, known: int) -> Case:
    (opening,) = take_words([case.questioned], questioned)
    in_lasting_order = sorted(case.known, key=shuffle_key)
    return replace(case, questioned=opening, known=tuple(take_words(in_lasting_order, known)))


def word_count(documents: Sequence[Document]) -> int:
    return sum(len(document.text.split()) for document in documents)


_Sides = tuple[Sequence[Document], Sequence[Document]]


def _filling(sizes: dict[Author, tuple[int, ...]], lengths: tuple[int, int]) -> list[Author]:
    return [a for a, (one, other) in sizes.items() if one >= lengths[0] and other >= lengths[1]]


def _shorter(lengths: tuple[int, int]) -> tuple[int, int] | None:
    one, other = (
        max(round(0.9 * length), min(length, least))
        for length, least in zip(lengths, _LEAST_WORDS, strict=True)
    )
    return None if (one, other) == lengths else (one, other)


def _halved(author: Author, share: float) -> Author:
    (whole,) = author.documents
    words = whole.text.split()
    at = round(share * len(words))
    parts = (Document(whole.name, " ".join(part)) for part in (words[:at], words[at:]))
    return replace(author, documents=tuple(parts))


def _sides(author: Author, share: float) -> _Sides:
    """Whole documents, with about `share` of the words on the questioned side."""
    documents, target = author.documents, share * word_count(author.documents)
    sizes = [word_count([document]) for document in documents]
    at = min(range(1, len(documents)), key=lambda at: abs(sum(sizes[:at]) - target))
    return documents[:at], documents[at:]


def _paired(
    authors: Sequence[Author], sides: dict[Author, _Sides], questioned: int, known: int
) -> Corpus:
    cases = []
    for author, neighbour in zip(authors, [*authors[1:], authors[0]], strict=True):
        for writer in (author, neighbour):
            text = "\n\n".join(d.text for d in take_words(sides[writer][0], questioned))
            texts = tuple(take_words(sides[author][1], known))
            cases.append(Case(Document(writer.name, text), texts, "", (author.name, writer.name)))
    return Corpus("The reference texts", cases, [True, False] * len(authors))
