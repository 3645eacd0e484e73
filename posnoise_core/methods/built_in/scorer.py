"""The one scorer: `represent` each text once, then `compare` rows with columns.

A case is a 1 x 1 matrix, a class a diagonal, a grouping a triangle. `others` are further writers of
the same kind, from none to many.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.features import Segment, TextFeatures
from posnoise_core.methods.built_in.fusion import Fusion
from posnoise_core.methods.built_in.gauge import KindGauge, Misfits
from posnoise_core.methods.built_in.kinds import (
    ONE_KIND,
    UNNAMED,
    Belief,
    CaseKinds,
    KindJudge,
    NamedKinds,
)
from posnoise_core.methods.built_in.measures import Measures, measure
from posnoise_core.methods.built_in.ngram_shares import ngram_shares
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.built_in.segments import MOST_TOKENS, segments
from posnoise_core.methods.built_in.standing import (
    MOST_OTHERS,
    TEXTS_AT_ONCE,
    Other,
    OthersLevel,
    OthersMeans,
)
from posnoise_core.methods.built_in.stranger_curves import StrangerCurves
from posnoise_core.methods.contract import Circumstances, Lengths, Score
from posnoise_core.methods.learning import Floats


class Scores(NamedTuple):
    """Matrices with an entry for each row and column."""

    by_term: dict[str, Floats]
    """They add up to the log10 odds."""
    excess: Measures
    belief: Belief
    others: OthersLevel

    @property
    def log10_odds(self) -> Floats:
        return np.asarray(sum(self.by_term.values()))

    def score(self, row: int, column: int) -> Score:
        """Return one pair's score, with the circumstances that say which trials are like it."""
        at = row, column
        circumstances = Circumstances(
            self.excess.questioned_tokens[at],
            self.excess.known_tokens[at],
            1 - self.belief.familiar[at],
            int(self.belief.strata[at]),
            self.others.writers[at],
        )
        odds = sum(float(term[at]) for term in self.by_term.values())
        return Score.of_odds(odds, circumstances)


@dataclass(frozen=True, kw_only=True)
class CaseScore(Score):
    """A score with its workings, from which the checks and the evidence are made."""

    by_term: dict[str, float] = field(compare=False)
    segment_pairs: list[tuple[slice, slice]] = field(compare=False)
    kinds: CaseKinds | None = field(default=None, compare=False)
    others_used: int = 0
    """How many of the other writers' texts that were given had a part in it."""


@dataclass(frozen=True, eq=False)
class Scorer:
    """It comes fitted: `tools/training/` makes it, and `calibration.model_file` stores it."""

    background: Background
    gauge: KindGauge
    strangers: StrangerCurves
    judge: KindJudge
    fusion: Fusion
    usual_others: OthersLevel | None = None
    """A saved population's mean level. It stands for that population, whose texts are not kept."""

    @property
    def usual_rates(self) -> tuple[Keys, Numbers]:
        """The vocabulary, and the usual rate of each of its n-grams."""
        return self.background.vocabulary, self.background.rates

    def with_rates_of(self, population: Sequence[Profile]) -> "Scorer":
        """Return the scorer whose evidence sets each habit against this population's rate.

        The rates move a score only where they restore imposed capitals.
        """
        rates = np.zeros_like(self.background.rates)
        for text in (profile.counts(self.background.vocabulary) for profile in population):
            rates[text.columns] += text.rates / len(population)
        return replace(self, background=replace(self.background, rates=rates))

    def represent(self, profile: Profile, *, is_known: bool, writer: int = -1) -> TextFeatures:
        """Return a text's features, for a column if it `is_known`, and else for a row."""
        if (key := (self.background, is_known)) not in profile.derived:
            parts = [profile.stretch(one) for one in segments(len(profile), MOST_TOKENS[is_known])]
            profile.derived[key] = TextFeatures(
                tuple(Segment.of(part, self.background, is_known=is_known) for part in parts),
                np.mean([self.gauge.position(part) for part in parts], axis=0),
            )
        features: TextFeatures = profile.derived[key]
        return features._replace(writer=writer)

    def other(self, profile: Profile, lengths: Lengths, writer: int = -2) -> Other:
        """Represent another writer's text, cut to about the lengths of the texts in hand."""
        left, right = (profile.stretch(slice(size)) for size in lengths.rounded(1.3))
        return Other(
            *(self.represent(text, is_known=True, writer=writer) for text in (left, right))
        )

    def compare(
        self,
        rows: Sequence[TextFeatures],
        columns: Sequence[TextFeatures],
        others: Sequence[Other] = (),
        named: NamedKinds = UNNAMED,
    ) -> Scores:
        """Score every row, as a questioned text, against every column, as the known texts."""
        level = self.usual_others or OthersMeans.of(rows, columns, others, self._excess).level()
        return self._compare(rows, columns, level, named)

    def _compare(
        self,
        rows: Sequence[TextFeatures],
        columns: Sequence[TextFeatures],
        level: OthersLevel,
        named: NamedKinds,
    ) -> Scores:
        excess = self._excess(rows, columns)
        left, right = (np.array([text.position for text in side]) for side in (rows, columns))
        sizes = excess.questioned_tokens[:, 0], excess.known_tokens[0]
        shape = (*excess.likeness.shape, len(self.gauge.means))
        misfits = Misfits(
            np.broadcast_to(self.gauge.misfits(left, sizes[0])[:, None], shape),
            np.broadcast_to(self.gauge.misfits(right, sizes[1]), shape),
            self.gauge.gaps(left, sizes[0], right, sizes[1]),
        )
        log_fits = self.gauge.log_fits(misfits.questioned), self.gauge.log_fits(misfits.known)
        belief = self.judge.belief(misfits, log_fits, excess, named)
        return self.rescored(Scores({}, excess, belief, level), level)

    def rescored(self, scores: Scores, level: OthersLevel) -> Scores:
        """Return the scores of the same pairs, with the other writers at this level."""
        level = level._replace(writers=np.broadcast_to(level.writers, scores.belief.apart.shape))
        by_term = self.fusion.by_term(scores.excess, level, scores.belief)
        return scores._replace(by_term=by_term, others=level)

    def within_one_kind(
        self,
        rows: Sequence[TextFeatures],
        columns: Sequence[TextFeatures],
        others: Sequence[Other] = (),
    ) -> Floats:
        """Return the log10 odds for any number of texts of one kind, a block at a time.

        If `rows` is `columns`, each pair is scored once, with the earlier text as the row.
        """
        odds, size = np.zeros((len(rows), len(columns))), TEXTS_AT_ONCE
        every = product(range(0, len(rows), size), range(0, len(columns), size))
        starts = [(i, j) for i, j in every if i <= j or rows is not columns]
        means = OthersMeans.of(rows, columns, others, self._excess)
        for i, j in starts:
            left, right = slice(i, i + size), slice(j, j + size)
            scores = self._compare(rows[left], columns[right], means.level(left, right), ONE_KIND)
            odds[left, right] = scores.log10_odds
        return np.triu(odds, 1) + np.triu(odds, 1).T if rows is columns else odds

    def directions(self, texts: Sequence[TextFeatures]) -> tuple[Numbers, Numbers]:
        """Return a unit vector for each text: its departure, and the personal part of that."""

        def departure(text: TextFeatures) -> Numbers:
            counts = np.array([one.dense_counts(self.background) for one in text.segments])
            tokens = np.array([one.tokens for one in text.segments], np.float32)
            return np.asarray(self.background.departures(counts, tokens)[0].mean(axis=0))

        whole = np.array(list(map(departure, texts)))
        both = whole, whole[:, self.background.personal_ngrams]
        first, second = (one / np.linalg.norm(one, axis=1, keepdims=True) for one in both)
        return first, second

    def score_case(
        self,
        questioned: Profile,
        known: Profile,
        others: Sequence[Profile] = (),
        named: NamedKinds = UNNAMED,
    ) -> CaseScore:
        """Score one case. `others` are texts of its kind, each by another writer."""
        row = self.represent(questioned, is_known=False)
        column = self.represent(known, is_known=True)
        lengths = Lengths(row.tokens, column.tokens)
        others = () if self.usual_others else others[:MOST_OTHERS]
        used = [self.other(one, lengths) for one in others]
        scores = self.compare([row], [column], used, named)
        score = scores.score(0, 0)
        left, right = map(segments, (len(questioned), len(known)), MOST_TOKENS)
        return CaseScore(
            score.value,
            circumstances=score.circumstances,
            by_term={name: term.item() for name, term in scores.by_term.items()},
            segment_pairs=list(product(left, right)),
            kinds=self.judge.case_kinds(scores.belief, named),
            others_used=len(used),
        )

    def ngram_weights(self, questioned: Profile, known: Profile, score: CaseScore) -> Floats:
        """Divide a case's likenesses and balances among the n-grams of two of its segments."""
        sides = (Segment.of(text, self.background, is_known=False) for text in (questioned, known))
        return ngram_shares(
            next(sides), next(sides), score.by_term, self.background, self.strangers
        )

    def _excess(self, rows: Sequence[TextFeatures], columns: Sequence[TextFeatures]) -> Measures:
        return self.strangers.excess(measure(rows, columns, self.background))
