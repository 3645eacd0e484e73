"""Trials: cases whose answer is known, made from authors' texts."""

from collections.abc import Callable, Iterator, Sequence, Set
from typing import NamedTuple

import numpy as np

from posnoise_core.corpora.pairing import take_words
from posnoise_core.corpora.population import shuffle_key
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.overlap import runs_of, shared_spans, without
from posnoise_core.documents.typography import homogenise
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.measures import Measures, Pair, Side
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.segments import MOST_TOKENS, Lengths
from posnoise_core.methods.tokens import Tokens

FOLDS, SEED = 4, 0
LEAST_TOKENS = Lengths(100, 200)
ChooseLengths = Callable[[np.random.Generator], Lengths]
_SAMPLE_TOKENS, _SAMPLE_TOKENS_PER_TEXT = 3000, 1200
_COMMON_CASES = Lengths(250, 500), Lengths(900, 2200)
_SHARE_OF_COMMON_CASES = 0.4
# An author who can fill this share of the wanted lengths is long enough for a draw.
_SHARE_TO_FILL = 0.6
_LEAST_TO_DRAW_FROM = 4


class AuthorTokens(NamedTuple):
    texts: tuple[Tokens, ...]
    topic: str = ""

    @property
    def size(self) -> int:
        return sum(map(len, self.texts))

    @property
    def sample(self) -> Tokens:
        """What stands for the author in a background."""
        each = max(_SAMPLE_TOKENS_PER_TEXT, _SAMPLE_TOKENS // len(self.texts))
        return Tokens.join([text[:each] for text in self.texts])[:_SAMPLE_TOKENS]


class Draw(NamedTuple):
    """Two trials. Their questioned texts have one length, so length cannot give the answer."""

    known: Profile
    own: Profile
    strangers: Profile
    author: int
    """The candidate's place among the authors drawn from."""

    def measures(self, background: Background) -> Measures:
        """Of the trial by one author, and then of that by two."""
        known = Side(self.known, background)
        pairs = (Pair(Side(text, background), known) for text in (self.own, self.strangers))
        return Measures.join([pair.measures for pair in pairs])


def read_author(
    author: Author, tagger: Tagger, most_words: int = 50_000, elsewhere: Set[int] = frozenset()
) -> AuthorTokens:
    """A real case loses the passages that stand on both its sides, so a trial must too.

    `elsewhere` has the runs of words that other authors use.
    """
    seen, openings = set(elsewhere), []
    for document in sorted(author.documents, key=shuffle_key):
        for opening in take_words([document], round(_SHARE_TO_FILL * most_words)):
            shared = [] if document.as_is else shared_spans(opening.text, seen)
            seen |= runs_of([opening.text])
            if text := without(opening.text, shared):
                openings.append(Document(document.name, text))
    texts = (Tokens.read(tagger(homogenise(d.text))) for d in take_words(openings, most_words))
    return AuthorTokens(tuple(filter(len, texts)), author.topic)


def in_folds(authors: Sequence[AuthorTokens]) -> list[list[AuthorTokens]]:
    """Each fold gets its share of every topic, and of the authors who have several texts."""
    ordered = sorted(authors, key=lambda author: (len(author.texts) > 1, author.topic))
    return [ordered[fold::FOLDS] for fold in range(FOLDS)]


def any_lengths(rng: np.random.Generator) -> Lengths:
    """Evenly in the logarithm, and more of the lengths that most cases have."""
    is_common = rng.random() < _SHARE_OF_COMMON_CASES
    least, most = np.log(_COMMON_CASES if is_common else (LEAST_TOKENS, MOST_TOKENS))
    questioned, known = np.exp(rng.uniform(least, most))
    return Lengths(round(questioned), round(known))


def draw(authors: Sequence[AuthorTokens], draws: int, lengths: ChooseLengths) -> Iterator[Draw]:
    """The stranger is of the candidate's topic if possible. A draw that is too short is dropped."""
    sizes = np.array([author.size for author in authors])
    rng = np.random.default_rng([SEED, sizes.sum()])
    candidates = [at for at in np.argsort(-sizes, kind="stable") if len(authors[at].texts) > 1]
    for _ in range(draws if candidates and len(authors) > 1 else 0):
        wanted = lengths(rng)
        long_enough = (sizes[candidates] >= _SHARE_TO_FILL * sum(wanted)).sum()
        at = int(rng.choice(candidates[: max(long_enough, _LEAST_TO_DRAW_FROM)]))
        own, known = _sides(authors[at], wanted.questioned / sum(wanted), rng)
        others = np.delete(np.arange(len(authors)), at)
        size = min(wanted.questioned, sum(map(len, own)), sizes[others].max())
        strangers = [authors[other] for other in others[sizes[others] >= size]]
        strangers = [one for one in strangers if one.topic == authors[at].topic] or strangers
        strangers_texts = _shuffled(strangers[rng.integers(len(strangers))], rng)
        passage = _excerpt(known, wanted.known, rng)
        if size >= LEAST_TOKENS.questioned and len(passage) >= LEAST_TOKENS.known:
            yield Draw(passage, _excerpt(own, size, rng), _excerpt(strangers_texts, size, rng), at)


def _shuffled(author: AuthorTokens, rng: np.random.Generator) -> list[Tokens]:
    return [author.texts[at] for at in rng.permutation(len(author.texts))]


def _sides(
    author: AuthorTokens, share: float, rng: np.random.Generator
) -> tuple[list[Tokens], list[Tokens]]:
    """Whole texts, with about `share` of the tokens on the questioned side."""
    texts = _shuffled(author, rng)
    ends = np.cumsum([len(text) for text in texts[:-1]])
    cut = 1 + int(np.abs(ends - share * author.size).argmin())
    return texts[:cut], texts[cut:]


def _excerpt(texts: Sequence[Tokens], size: int, rng: np.random.Generator) -> Profile:
    ends = np.cumsum([len(text) for text in texts])
    start = int(rng.integers(max(1, min(ends[0] - LEAST_TOKENS.questioned, ends[-1] - size))))
    needed = texts[: int(np.searchsorted(ends, start + size)) + 1]
    return Profile(Tokens.join(needed)[start : start + size])
