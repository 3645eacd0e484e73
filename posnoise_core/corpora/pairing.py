"""From authors to cases, as in the POSNoise paper: each gives one Y case and one N case."""

import random
import re
from collections.abc import Sequence
from itertools import islice

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import InputError

QUESTIONED_WORDS = 500
LEAST_FOR_TWO_SPLITS = 4
_TRAINING_SHARE = 0.4


class TooFewAuthorsError(InputError):
    pass


def with_two_texts(name: str, authors: Sequence[Author], least: int) -> list[Author]:
    """Return the authors who can give a case. Raises TooFewAuthorsError below `least`."""
    if len(usable := [author for author in authors if len(author.documents) > 1]) < least:
        raise TooFewAuthorsError(
            f"{name}: has too few authors with two or more texts to make cases from: "
            f"{len(usable)}, where {least} are needed."
        )
    return usable


def split_authors(authors: Sequence[Author], seed: int = 0) -> tuple[list[Author], list[Author]]:
    """Return the training and the test authors, each in the collection's order."""
    count = round(_TRAINING_SHARE * len(authors))
    training = set(random.Random(seed).sample(range(len(authors)), count))
    return (
        [author for at, author in enumerate(authors) if at in training],
        [author for at, author in enumerate(authors) if at not in training],
    )


def pair_authors(name: str, authors: Sequence[Author], words: int = QUESTIONED_WORDS) -> Corpus:
    """Return two cases for each author. The stranger is the next one, if possible of one topic."""
    usable = sorted(with_two_texts(name, authors, 2), key=lambda author: author.topic)
    sides = [_sides(author, words) for author in usable]
    cases: list[Case] = []
    for at, author in enumerate(usable):
        for other in (at, (at + 1) % len(usable)):
            writers = (author.name, usable[other].name)
            cases.append(Case(sides[other][0], sides[at][1], f"EN{len(cases) + 1:03}", writers))
    return Corpus(name, cases, [True, False] * len(usable), is_paired_here=True)


def take_words(documents: Sequence[Document], words: int) -> list[Document]:
    """Return whole documents while they fit, and then the opening of one."""
    taken = []
    for document in documents:
        word_matches = list(islice(re.finditer(r"\S+", document.text), words))
        if not word_matches:
            break
        taken.append(Document(document.name, document.text[: word_matches[-1].end()]))
        words -= len(word_matches)
    return taken


def _sides(author: Author, words: int) -> tuple[Document, tuple[Document, ...]]:
    """Return a questioned text, and twice as much known text from other documents."""
    questioned = take_words(author.documents[: max(1, len(author.documents) // 3)], words)
    known = take_words(author.documents[len(questioned) :], 2 * words)
    return Document(questioned[0].name, "\n\n".join(d.text for d in questioned)), tuple(known)
