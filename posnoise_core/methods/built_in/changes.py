"""Along one text: the stretches that are most unlike the text around them.

The text is cut into blocks, and all blocks are compared. That proposes a few stretches, each of
which is then weighed against its surroundings as a case would be.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in import intervals
from posnoise_core.methods.built_in.features import TextFeatures
from posnoise_core.methods.built_in.kinds import KINDS, ONE_KIND
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.built_in.segments import MOST_TOKENS
from posnoise_core.methods.built_in.stranger_curves import levelled
from posnoise_core.methods.learning import Floats, Positions
from posnoise_core.methods.tokens import Tokens
from posnoise_core.progress import Progress, between, silent, tracked

_USUAL_BLOCKS, _LEAST_BLOCK_TOKENS, _MOST_BLOCK_TOKENS = 14, 80, 400
_ESSAY_AND_THESIS_TOKENS = 1600, 7000
_PIECE_TOKENS, _MOST_PIECES = 60, 40
_TOKENS_PER_INDEPENDENT_PLACE, _MOST_TURNS = 100, 3
Judge = Callable[[Floats, int, int], float]
"""Scores a stretch by its terms, its window's tokens and the number of windows."""


class Candidate(NamedTuple):
    """A stretch, with what was measured between it and the rest of its window."""

    blocks: range
    stride: int
    """Its window held every so many blocks."""
    window_tokens: int
    shorter_tokens: int
    contrast: float
    """How far each side's blocks are more alike than across, in standard errors."""
    likeness_within: float
    likeness_across: float
    """The blocks' mean likeness: within the longer side, and between the sides."""
    personal_likeness: float
    log10_odds: float
    """For one writer. The two sides may be of different kinds."""
    genre_fit: float
    """How well the longer side fits a genre of the model, in deviations."""
    narrative: float
    """The probability that the longer side is fiction."""

    @property
    def terms(self) -> Floats:
        """The inputs of its score, once for an essay's length and once for a thesis's.

        Fiction and unfamiliar kinds get an allowance, since one writer varies more in them.
        """
        contrast, size = np.log(max(1, self.contrast)), np.log(self.shorter_tokens / 1000)
        of_stretch = [1, self.log10_odds, self.personal_likeness, contrast, size]
        # What all the blocks share is the kind's, and flatters the odds.
        of_window = [np.log(self.window_tokens / 1000), self.likeness_within, self.likeness_across]
        of_kind = [levelled(np.array(self.genre_fit)), self.narrative, self.narrative * contrast]
        length = np.interp(np.log(self.window_tokens), np.log(_ESSAY_AND_THESIS_TOKENS), (0, 1))
        return np.outer([1 - length, length], [*of_stretch, *of_window, *of_kind]).ravel()


class Found(NamedTuple):
    start: int
    end: int
    """In tokens."""
    score: float


class Search(NamedTuple):
    stretches: list[Found]
    """Those that scored above 0, in order and without overlap."""
    best: Found
    """The likeliest stretch, whatever its score."""
    leanings: Floats
    """How much more each block is like that stretch than like the rest."""


@dataclass(frozen=True, eq=False)
class Contrasts:
    tokens: Tokens
    scorer: Scorer
    edges: Positions
    """The token that opens each block, and then the text's length."""
    likeness: Floats
    """A row and a column for each block."""

    def search(self, score: Judge, progress: Progress = silent) -> Search:
        """Return the stretches that score above 0. Without them, the rest is searched again."""
        taken: list[tuple[float, Candidate]] = []
        tried: list[tuple[float, Candidate]] = []
        for turn in range(_MOST_TURNS):
            windows = self.windows([one.blocks for _, one in taken])
            rest = between(progress, 1 - 0.3**turn, 1 - 0.3 ** (turn + 1))
            scored = [
                (score(one.terms, one.window_tokens, len(windows)), one)
                for window in tracked(windows, rest)
                for one in self.candidates(window)
            ]
            scored.sort(key=lambda one: -one[0])
            tried, before = tried or scored, len(taken)
            for value, one in scored:
                if value > 0 and not any(set(one.blocks) & set(t.blocks) for _, t in taken):
                    taken.append((value, one))
            if len(taken) == before:
                break
        located = {one: Found(*self._located(one), value) for value, one in [*taken, tried[0]]}
        stretches, best = _merged([located[one] for _, one in taken]), tried[0][1]
        return Search(stretches, located[best], self._leanings(best.blocks))

    def windows(self, without: Sequence[range] = ()) -> list[intervals.Window]:
        """Return the windows to search, over the blocks that lie in none of these ranges."""
        blocks = [at for at in range(len(self.likeness)) if not any(at in r for r in without)]
        return intervals.windows(np.array(blocks, np.intp))

    def candidates(self, window: intervals.Window) -> Iterator[Candidate]:
        """Yield the window's likeliest stretch of each length."""
        blocks = window.blocks
        for start, end, contrast in intervals.sharpest(self.likeness, window):
            sides = blocks[start:end], np.delete(blocks, slice(start, end))
            shorter, longer = sorted(map(self._joined, sides), key=len)
            scores = self.scorer.compare(
                [self._features(shorter[: MOST_TOKENS.questioned], is_known=False)],
                [self._features(longer, is_known=True)],
            )
            kinds = dict(zip(KINDS, self.scorer.judge.by_kind(scores.belief.genres).T, strict=True))
            is_last = end == len(blocks)
            yield Candidate(
                range(blocks[start], window.end if is_last else blocks[end - 1] + 1),
                window.stride,
                len(shorter) + len(longer),
                len(shorter),
                contrast,
                *intervals.mean_likeness(self.likeness, window, start, end),
                scores.excess.personal_likeness.item(),
                scores.log10_odds.item(),
                scores.excess.known_fit.item(),
                kinds["novel"].item(),
            )

    def _located(self, stretch: Candidate) -> tuple[int, int]:
        """Return the first token and the end, each moved to where the style turns."""
        start, end = int(self.edges[stretch.blocks.start]), int(self.edges[stretch.blocks.stop])
        block = len(self.tokens) / len(self.likeness)
        outside = len(self.tokens) - (end - start)
        reach = round(min(block * (stretch.stride + 1), (end - start) / 3, outside / 3))
        inner = self.tokens[start + reach * (start > 0) : end - reach * (end < len(self.tokens))]
        half = MOST_TOKENS.known // 2
        before = self.tokens[max(0, start - reach - half) : max(0, start - reach)]
        outer = before + self.tokens[end + reach : end + reach + half]
        if not len(outer):
            return start, end
        sides = [self._features(one[: MOST_TOKENS.known], is_known=False) for one in (outer, inner)]
        return self._turn(start, reach, sides), self._turn(end, reach, sides[::-1])

    def _leanings(self, stretch: range) -> Floats:
        """Return how much more each block is like the stretch than like the rest."""
        is_inside = np.isin(np.arange(len(self.likeness)), stretch)
        others = ~np.eye(len(is_inside), dtype=bool)
        inside, outside = (
            self.likeness.mean(axis=1, where=others & side) for side in (is_inside, ~is_inside)
        )
        return np.asarray(inside - outside)

    def _turn(self, edge: int, reach: int, sides: Sequence[TextFeatures]) -> int:
        """Return the place near an edge that best parts what is like the two sides, in order."""
        if edge in (0, len(self.tokens)):
            return edge
        start, end = max(1, edge - reach), min(len(self.tokens) - 1, edge + reach)
        count = int(np.clip((end - start) // _PIECE_TOKENS, 2, _MOST_PIECES))
        cuts = _at_sentences(self.tokens, np.linspace(start, end, count + 1))
        pieces = [self._features(self.tokens[a:b], is_known=False) for a, b in pairwise(cuts)]
        likeness = self.scorer.compare(pieces, sides, named=ONE_KIND).excess.likeness
        # Less the mean, since a longer side is more like every piece.
        leaning = likeness[:, 0] - likeness[:, 1]
        return int(cuts[1 + np.cumsum(leaning - leaning.mean())[:-1].argmax()])

    def _joined(self, blocks: Positions) -> Tokens:
        return Tokens.join([self.tokens[self.edges[at] : self.edges[at + 1]] for at in blocks])

    def _features(self, tokens: Tokens, *, is_known: bool) -> TextFeatures:
        return self.scorer.represent(Profile(tokens), is_known=is_known)


def contrasts(tokens: Tokens, scorer: Scorer, progress: Progress = silent) -> Contrasts:
    """Cut a text into blocks, and compare them all."""
    size = np.clip(len(tokens) / _USUAL_BLOCKS, _LEAST_BLOCK_TOKENS, _MOST_BLOCK_TOKENS)
    count = max(intervals.LEAST_WINDOW_BLOCKS, round(len(tokens) / size))
    edges = np.linspace(0, len(tokens), count + 1).astype(np.intp)
    blocks = [
        scorer.represent(Profile(tokens[start:end]), is_known=False)
        for start, end in tracked(list(pairwise(edges.tolist())), progress)
    ]
    likeness = scorer.compare(blocks, blocks, named=ONE_KIND).excess.likeness
    return Contrasts(tokens, scorer, edges, (likeness + likeness.T) / 2)


def highest_by_chance(tokens: int) -> float:
    """Return the root of 2 ln n, which is about the highest of n independent normal values."""
    return float(np.sqrt(2 * np.log(tokens / _TOKENS_PER_INDEPENDENT_PLACE)))


def sentence_starts(tokens: Tokens) -> Positions:
    typed = tokens.rows["typed"]
    starts, has_ended = [], False
    for at, token in enumerate(typed):
        if has_ended and token.startswith(" "):
            starts.append(at)
        has_ended = token.endswith((".", "?", "!")) or (has_ended and token in ('"', "'", ")"))
    return np.array(starts, np.intp)


def _merged(stretches: Sequence[Found]) -> list[Found]:
    """Join the stretches that overlap."""
    merged: list[Found] = []
    for one in sorted(stretches):
        if merged and one.start < merged[-1].end:
            last = merged.pop()
            merged.append(Found(last.start, max(last.end, one.end), max(last.score, one.score)))
        else:
            merged.append(one)
    return merged


def _at_sentences(tokens: Tokens, even: Floats) -> list[int]:
    """Move each of some evenly spaced places to the start of a sentence, if one is near."""
    places = even.astype(np.intp)
    starts = np.append(sentence_starts(tokens[places[0] : places[-1]]), 0) + places[0]
    nearest = starts[np.abs(starts - places[:, None]).argmin(axis=1)]
    is_near = np.abs(nearest - places) < 0.45 * (even[1] - even[0])
    moved: list[int] = np.where(is_near, nearest, places).tolist()
    return moved
