"""Trials: pairs of passages whose answer is known, by one author and by two."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.corpora.case import Author
from posnoise_core.corpora.pairing import take_words
from posnoise_core.corpora.population import shuffle_key
from posnoise_core.documents.typography import homogenise
from posnoise_core.masking.tagger import Tagger
from posnoise_core.methods.built_in.measures import CountedPair, counted_pair
from posnoise_core.methods.built_in.method import MOST_TOKENS, Lengths
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.tokens import Tokens

FOLDS, SEED = 4, 0
LEAST_TOKENS = Lengths(100, 200)
ChooseLengths = Callable[[np.random.Generator], Lengths]
_SAMPLE_TOKENS, _SAMPLE_TOKENS_PER_TEXT = 3000, 1200
_WORDS_PER_TEXT = 2500


class AuthorTokens(NamedTuple):
    texts: tuple[Tokens, ...]
    topic: str = ""
    fold: int = 0

    @property
    def sample(self) -> Tokens:
        """What stands for the author in a background."""
        each = max(_SAMPLE_TOKENS_PER_TEXT, _SAMPLE_TOKENS // len(self.texts))
        return Tokens.join([text[:each] for text in self.texts])[:_SAMPLE_TOKENS]


class Trial(NamedTuple):
    questioned: Tokens
    known: Tokens
    same_author: bool
    fold: int

    def counted(self, vocabulary: Keys) -> CountedPair:
        return counted_pair(Profile(self.questioned), Profile(self.known), vocabulary)


def read_author(author: Author, tagger: Tagger, most_words: int = 50_000) -> AuthorTokens:
    documents = sorted(author.documents, key=shuffle_key)
    openings = [take_words([document], _WORDS_PER_TEXT)[0] for document in documents]
    texts = (Tokens.read(tagger(homogenise(d.text))) for d in take_words(openings, most_words))
    return AuthorTokens(tuple(texts), author.topic)


def in_folds(authors: Sequence[AuthorTokens]) -> list[AuthorTokens]:
    """Each fold gets its share of every topic, and of the authors who have several texts."""
    ordered = sorted(authors, key=lambda author: (len(author.texts) > 1, author.topic))
    return [author._replace(fold=at % FOLDS) for at, author in enumerate(ordered)]


def any_lengths(rng: np.random.Generator) -> Lengths:
    """More of the longer ones, since many authors have too little text to fill them."""
    least, most = np.sqrt(LEAST_TOKENS), np.sqrt(MOST_TOKENS)
    questioned, known = rng.uniform(least, most) ** 2
    return Lengths(round(questioned), round(known))


def draw(authors: Sequence[AuthorTokens], draws: int, lengths: ChooseLengths) -> Iterator[Trial]:
    """Each draw sets one known passage against another text of its author, and a stranger's.

    The stranger is of the same fold and, if possible, topic. Both questioned passages have one
    length, so length cannot give the answer away.
    """
    rng = np.random.default_rng(SEED)
    with_two_texts = [author for author in authors if len(author.texts) > 1]
    for turn in range(draws):
        author = with_two_texts[turn % len(with_two_texts)]
        others = [other for other in authors if other.fold == author.fold and other is not author]
        others = [other for other in others if other.topic == author.topic] or others
        wanted = lengths(rng)
        own_texts, known = _sides(author, wanted.questioned / sum(wanted), rng)
        strangers_texts, _ = _sides(
            others[rng.integers(len(others))], wanted.questioned / sum(wanted), rng
        )
        size = min(
            wanted.questioned, len(Tokens.join(own_texts)), len(Tokens.join(strangers_texts))
        )
        passage = _excerpt(known, wanted.known, rng)
        if size >= LEAST_TOKENS.questioned and len(passage) >= LEAST_TOKENS.known:
            for same_author, texts in ((True, own_texts), (False, strangers_texts)):
                yield Trial(_excerpt(texts, size, rng), passage, same_author, author.fold)


def _sides(
    author: AuthorTokens, share: float, rng: np.random.Generator
) -> tuple[list[Tokens], list[Tokens]]:
    """The author's texts in random order, with about `share` of them on the questioned side."""
    texts = [author.texts[at] for at in rng.permutation(len(author.texts))]
    cut = max(1, min(len(texts) - 1, round(share * len(texts))))
    return texts[:cut], texts[cut:]


def _excerpt(texts: Sequence[Tokens], size: int, rng: np.random.Generator) -> Tokens:
    joined = Tokens.join(texts)
    start = int(
        rng.integers(max(1, min(len(texts[0]) - LEAST_TOKENS.questioned, len(joined) - size)))
    )
    return joined[start : start + size]
