"""Validation cases from authors whose texts are known: pairs by one author, and by two."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.corpora.case import Author
from posnoise_core.corpora.pairing import take_words
from posnoise_core.corpora.population import fingerprint
from posnoise_core.documents.typography import homogenise
from posnoise_core.masking.tagger import Tagger
from posnoise_core.methods.built_in.measures import MOST_TOKENS
from posnoise_core.methods.built_in.ngrams import Tokens

FOLDS, SEED = 4, 0
LEAST_TOKENS = (100, 200)
Lengths = Callable[[np.random.Generator], tuple[int, int]]
_SAMPLE_TOKENS, _SAMPLE_TOKENS_PER_TEXT = 3000, 1200
_WORDS_PER_TEXT = 2500


class Writer(NamedTuple):
    texts: tuple[Tokens, ...]
    topic: str = ""
    fold: int = 0

    @property
    def sample(self) -> Tokens:
        """What stands for the writer in a background."""
        each = max(_SAMPLE_TOKENS_PER_TEXT, _SAMPLE_TOKENS // len(self.texts))
        return Tokens.join([text[:each] for text in self.texts])[:_SAMPLE_TOKENS]


class Trial(NamedTuple):
    questioned: Tokens
    known: Tokens
    same_author: bool
    fold: int


def read_writer(author: Author, tagger: Tagger, most_words: int = 50_000) -> Writer:
    documents = sorted(author.documents, key=fingerprint)
    openings = [take_words([document], _WORDS_PER_TEXT)[0] for document in documents]
    texts = (Tokens.read(tagger(homogenise(d.text))) for d in take_words(openings, most_words))
    return Writer(tuple(texts), author.topic)


def in_folds(writers: Sequence[Writer]) -> list[Writer]:
    """Each fold gets its share of every topic, and of the writers who have several texts."""
    ordered = sorted(writers, key=lambda writer: (len(writer.texts) > 1, writer.topic))
    return [writer._replace(fold=at % FOLDS) for at, writer in enumerate(ordered)]


def any_lengths(rng: np.random.Generator) -> tuple[int, int]:
    """More of the longer ones, since many writers have too little text to fill them."""
    least, most = np.sqrt(LEAST_TOKENS), np.sqrt(MOST_TOKENS)
    questioned, known = rng.uniform(least, most) ** 2
    return round(questioned), round(known)


def draw(writers: Sequence[Writer], draws: int, lengths: Lengths) -> Iterator[Trial]:
    """Each draw sets one known passage against another text of its writer, and a stranger's.

    The stranger is of the same fold and, if possible, topic. Both questioned passages have one
    length, so length cannot give the answer away.
    """
    rng = np.random.default_rng(SEED)
    candidates = [writer for writer in writers if len(writer.texts) > 1]
    for turn in range(draws):
        writer = candidates[turn % len(candidates)]
        others = [other for other in writers if other.fold == writer.fold and other is not writer]
        others = [other for other in others if other.topic == writer.topic] or others
        wanted = lengths(rng)
        own, known = _sides(writer, wanted[0] / sum(wanted), rng)
        foreign, _ = _sides(others[rng.integers(len(others))], wanted[0] / sum(wanted), rng)
        size = min(wanted[0], len(Tokens.join(own)), len(Tokens.join(foreign)))
        passage = _excerpt(known, wanted[1], rng)
        if size >= LEAST_TOKENS[0] and len(passage) >= LEAST_TOKENS[1]:
            for same_author, texts in ((True, own), (False, foreign)):
                yield Trial(_excerpt(texts, size, rng), passage, same_author, writer.fold)


def _sides(
    writer: Writer, share: float, rng: np.random.Generator
) -> tuple[list[Tokens], list[Tokens]]:
    texts = [writer.texts[at] for at in rng.permutation(len(writer.texts))]
    cut = max(1, min(len(texts) - 1, round(share * len(texts))))
    return texts[:cut], texts[cut:]


def _excerpt(texts: Sequence[Tokens], size: int, rng: np.random.Generator) -> Tokens:
    joined = Tokens.join(texts)
    start = int(rng.integers(max(1, min(len(texts[0]) - LEAST_TOKENS[0], len(joined) - size))))
    return joined[start : start + size]
