"""The quick half of the training: the regressions, and their validation on what they lack."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import FOLDS
from posnoise_core.calibration.validation import Validation
from posnoise_core.methods.built_in.fusion import Fusion, genre_shares, regime_shares
from posnoise_core.methods.built_in.kinds import UNNAMED, Belief, KindJudge, NamedKinds, shares
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.built_in.terms import term_names
from posnoise_core.methods.contract import TWO_KINDS
from posnoise_core.methods.learning import Floats, Labels, logistic_weights
from tools.training.measuring import Lacking, MeasuredTrials, join, select
from tools.training.table import OF_TWO_KINDS, Table

# How much a trial counts, by `Table.settings`. Half of all cases are taken to be of a new genre.
_SETTING_WEIGHTS = np.array([1, 0.5, 0.5, 1.0])
# The prior that a case is of two kinds, as odds.
_ODDS_OF_TWO_KINDS, _FALSELY_APART = 0.25, 0.01
# In a kind that the model lacks, support for a stranger costs this much more:
# with no other writers, with a few, and with many.
_CAUTIONS = np.array([1.6, 1.15, 1.0])
_PRECISION, _PRECISION_BETWEEN_REGIMES, _PRECISION_OF_LINES = 5, 200, 8
_BORROWED_WEIGHT = 0.15
_FAMILIAR_SETTINGS = Lacking.NOTHING, OF_TWO_KINDS


class Regression(NamedTuple):
    """What the fusion's weights are fitted on. It means the same in any language."""

    terms: Floats
    regimes: Floats
    same: Labels
    weights: Floats

    @property
    def inputs(self) -> Floats:
        both = self.regimes[:, :, None].astype(np.float32) * self.terms[:, None]
        return np.asarray(both.reshape(len(both), -1))


class Lender(NamedTuple):
    """A language with few genres cannot learn how a new one behaves, so it borrows from others."""

    judge: KindJudge
    regression: Regression

    @classmethod
    def of(cls, measured: MeasuredTrials, genre_kinds: Sequence[str]) -> "Lender":
        table = Table.of(measured)
        judge = _judge(table, genre_kinds)
        regression = _regression(table, _belief(table, judge))
        return cls(judge, regression._replace(weights=_BORROWED_WEIGHT * regression.weights))


def fit(
    measured: MeasuredTrials,
    genre_kinds: Sequence[str],
    without_genre: int | None = None,
    lender: Lender | None = None,
) -> Model:
    """Fit a model. A genre that is left out is in no background, weight or validation."""
    table = Table.of(measured)
    view = measured.whole if without_genre is None else measured.without_genre[without_genre]
    table = select(table, table.genres != without_genre)
    for fits in table.log_fits:
        fits[:, np.setdiff1d(range(len(genre_kinds)), view.genres)] = -np.inf
    # With few genres, a trial that lacks its own kind may have had only the one that is left out.
    table = select(table, table.known_fits.max(axis=1) > -np.inf)
    judge = _judge(table, genre_kinds, lender)
    beliefs = _belief(table, judge), _belief_if_named(table, judge)
    borrowed = [lender.regression] if lender else []
    regression = _regression(table, beliefs[0])
    weights = _weights(join([regression, *borrowed]))

    odds = _held_out_odds(table, beliefs, genre_kinds, [regression, *borrowed], weights)
    lines = _lines(table, beliefs, odds, np.ones(len(table.same), bool))
    validation = _validation(table, beliefs, _with_held_out_lines(table, beliefs, odds))

    judge = replace(judge, genre_kinds=tuple(genre_kinds[at] for at in view.genres))
    fusion = Fusion(dict(zip(term_names(), weights.T, strict=True)), lines[:, view.genres])
    scorer = Scorer(view.background, view.gauge, measured.strangers, judge, fusion)
    return Model(scorer, Calibrator(Line(), validation))


def _held_out_odds(
    table: Table,
    beliefs: Sequence[Belief],
    genre_kinds: Sequence[str],
    regressions: Sequence[Regression],
    start: Floats,
) -> Floats:
    """Score each trial with weights that lack its author, or its kind if that is to be new."""
    numbers = np.unique(genre_kinds, return_inverse=True)[1]
    kinds = np.append(numbers, -1)[table.genres.clip(max=len(numbers))]
    is_familiar: Labels = np.isin(table.settings, _FAMILIAR_SETTINGS)
    folds = table.candidates % FOLDS
    turns = [(folds == fold, is_familiar) for fold in range(FOLDS)]
    turns += [(kinds == kind, ~is_familiar) for kind in np.unique(kinds[kinds >= 0])]
    odds, (own, *borrowed) = np.zeros((len(beliefs), *table.writers.shape)), regressions
    for unseen, is_due in turns:
        weights, due = _weights(join([select(own, ~unseen), *borrowed]), start), unseen & is_due
        for at, belief in enumerate(beliefs):
            mixed = regime_shares(belief)[due] @ weights
            odds[at, due] = np.einsum("nct,nt->nc", table.terms[due], mixed)
    return odds


def _with_held_out_lines(table: Table, beliefs: Sequence[Belief], odds: Floats) -> Floats:
    corrected = odds.copy()
    for own in (table.candidates % FOLDS == fold for fold in range(FOLDS)):
        lines = _lines(table, beliefs, odds, ~own)
        for at, belief in enumerate(beliefs):
            slopes, shifts = np.einsum("nrg,rgl->ln", genre_shares(belief)[own], lines)
            corrected[at, own] += slopes[:, None] * odds[at, own] + shifts[:, None]
    return corrected


def _judge(table: Table, genre_kinds: Sequence[str], lender: Lender | None = None) -> KindJudge:
    judge = KindJudge(tuple(genre_kinds), np.zeros(0), np.zeros(0))
    are_apart, weights = table.settings == OF_TWO_KINDS, _SETTING_WEIGHTS[table.settings]
    is_familiar, signs = table.settings == Lacking.NOTHING, table.familiar_signs
    apart_signs = judge.apart_signs(table.misfits, table.log_fits, table.excess)
    if lender:
        # Only the constants are the language's own, since fewer genres give a coarser gauge.
        familiar, apart = lender.judge.familiar_weights.copy(), lender.judge.apart_weights.copy()
        familiar[:1] += logistic_weights(signs[:, :1], is_familiar, weights, 1, signs @ familiar)
        apart[0] -= max(0, np.quantile(apart_signs[is_familiar] @ apart, 1 - _FALSELY_APART))
    else:
        familiar = logistic_weights(signs, is_familiar, weights * ~are_apart)
        evened = _ODDS_OF_TWO_KINDS * weights[~are_apart].sum() / max(1, are_apart.sum())
        apart = logistic_weights(apart_signs, are_apart, np.where(are_apart, evened, weights))
    return replace(judge, familiar_weights=familiar, apart_weights=apart)


def _belief(table: Table, judge: KindJudge, named: NamedKinds = UNNAMED) -> Belief:
    return judge.belief(table.misfits, table.log_fits, table.excess, named)


def _belief_if_named(table: Table, judge: KindJudge) -> Belief:
    """Believe as if the user had named each trial's kinds rightly."""
    belief = _belief(table, judge)
    genres, familiar, apart = belief.genres.copy(), belief.familiar.copy(), np.ones(len(table.same))
    for genre, kind in enumerate(judge.genre_kinds):
        own = table.genres == genre
        part = select(table, own)
        # Where the view lacks the whole kind, its genres still choose the line, but prove nothing.
        is_of_kind = np.array([one == kind for one in judge.genre_kinds])
        lacks_kind = np.isinf(part.known_fits[:, is_of_kind].max(axis=1))
        with np.errstate(invalid="ignore"):
            named = _belief(part, judge, NamedKinds(kind, kind))
        genres[own] = np.where(
            lacks_kind[:, None], shares(np.where(is_of_kind, 0, -np.inf)), named.genres
        )
        familiar[own], apart[own] = np.where(lacks_kind, familiar[own], named.familiar), named.apart
    return belief._replace(genres=genres, familiar=familiar, apart=apart, is_named=True)


def _regression(table: Table, belief: Belief) -> Regression:
    """Give half of the draws no other writers, a quarter a few, and a quarter many.

    Half of those across two kinds are known to be so, as when the user names both.
    """
    every = np.arange(len(table.same))
    others = np.array([0, 1, 0, 2])[(every // 2 + table.settings) % 4]
    is_unfamiliar = np.isin(table.settings, (Lacking.ITS_GENRE, Lacking.ITS_KIND))
    weights = _SETTING_WEIGHTS[table.settings] * np.where(
        is_unfamiliar & ~table.same, _CAUTIONS[others], 1
    )
    is_named = (table.settings == OF_TWO_KINDS) & (every // 2 // 7 % 2 == 0)
    regimes = regime_shares(belief._replace(apart=np.where(is_named, 1, belief.apart)))
    return Regression(table.terms[every, others], regimes, table.same, weights)


def _weights(regression: Regression, start: Floats | None = None) -> Floats:
    """Return a row for each regime. They differ only as far as the trials demand."""
    regimes, count = regression.regimes.shape[1], regression.terms.shape[1]
    between = _PRECISION_BETWEEN_REGIMES * (np.eye(regimes) - 1 / regimes)
    precision = np.kron(between + _PRECISION * np.eye(regimes), np.eye(count))
    # No trial shows what other writers tell across two kinds, so there they count for nothing.
    is_untried = np.outer(np.arange(regimes) == 2, [n.startswith("others") for n in term_names()])
    precision = np.where(np.logical_or.outer(*[is_untried.ravel()] * 2), 0, precision)
    precision += np.diag(1e9 * is_untried.ravel())
    first = None if start is None else start.ravel()
    fitted = logistic_weights(
        regression.inputs, regression.same, regression.weights, precision, start=first
    )
    return fitted.reshape(regimes, count)


def _lines(table: Table, beliefs: Sequence[Belief], odds: Floats, used: Labels) -> Floats:
    """Fit each genre's correction for familiar texts, and then for unfamiliar ones of its kind."""
    lines = np.zeros((2, beliefs[0].genres.shape[1], 2))
    weights = np.array([[1, 0.3, 0.3, 0], [1, 1, 0, 0]])[:, table.settings] * used
    for at, belief in enumerate(beliefs):
        own = weights[at] > 0
        applies, alone = genre_shares(belief)[own], odds[at, own, 0]
        terms = applies[..., None] * np.column_stack([alone, np.ones(len(alone))])[:, None, None]
        offset = alone + np.einsum("nrgl,rgl->n", terms, lines)
        inputs = terms[:, at].reshape(len(alone), -1)
        lines[at] = logistic_weights(
            inputs, table.same[own], weights[at, own], _PRECISION_OF_LINES, offset
        ).reshape(-1, 2)
    return lines


def _validation(table: Table, beliefs: Sequence[Belief], odds: Floats) -> Validation:
    """List every draw with and without other writers, once familiar and once unfamiliar.

    With a named kind, the unfamiliar one lacks only its genre.
    """
    parts, turn = [], Lacking.ITS_GENRE + np.arange(len(table.same)) // 2 % 2
    is_always: Labels = np.isin(table.settings, _FAMILIAR_SETTINGS)
    for belief, own_odds, unfamiliar in zip(beliefs, odds, (turn, Lacking.ITS_GENRE), strict=True):
        for others in range(table.writers.shape[1]):
            cases = Validation(
                own_odds[:, others].astype(np.float32),
                table.same,
                table.excess.questioned_tokens.astype(np.float32),
                table.excess.known_tokens.astype(np.float32),
                (1 - belief.familiar).round(2).astype(np.float32),
                table.candidates,
                belief.strata,
                table.writers[:, others].astype(np.float32),
                table.genres,
            )
            is_repeat = (others > 0) & (table.writers[:, others] == 0)
            parts.append(cases.of((is_always | (table.settings == unfamiliar)) & ~is_repeat))
    every = Validation.of_all(parts)
    if OF_TWO_KINDS in table.settings:
        return every
    # Without trials across two kinds, nothing vouches for such a case, and it is refused.
    return every.of(np.repeat((every.strata != TWO_KINDS).reshape(-1, 2).all(axis=1), 2))
