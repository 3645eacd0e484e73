"""Which of the candidates, if it is one of them? Each gets a ratio against the others."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

import numpy as np

from posnoise_core.analysis.attribute.own_texts import own_texts, separate_texts
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.calibration.attribution import AttributionFit, OwnTexts, terms_of
from posnoise_core.calibration.calibrator import Ratio
from posnoise_core.calibration.validation import Bounds, Validation
from posnoise_core.errors import CannotAssess
from posnoise_core.methods.built_in import Scorer
from posnoise_core.methods.contract import ANY_KIND, TWO_KINDS, Circumstances
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.tokens import Tokens

MOST_TRIED = 6
"""So many of the leading candidates have their own texts tried."""
_OF_TWO_KINDS = (
    "The candidates are not set against one another: the known texts of some are of the questioned "
    "text's kind and those of others are not, so the kind would decide. Give texts of one kind for "
    "all. If they are of one kind, name it."
)


class Confusion(TypedDict):
    names: list[str]
    counts: list[list[int]]
    """A row for each writer: how many of their texts were given to each candidate."""


class Choice(NamedTuple):
    ratios: list[list[Ratio]]
    """For each text, a ratio for each candidate."""
    confusion: Confusion | None
    validation: Validation
    """The built-in cases that are like this one."""
    built_in_bounds: Bounds
    """Those that would hold without the candidates' own texts."""

    @classmethod
    def of(
        cls,
        terms: Floats,
        texts: dict[str, Sequence[Tokens]],
        case: Circumstances,
        scorer: Scorer,
        fit: AttributionFit,
    ) -> "Choice":
        """Weigh `terms`, which have a column for each candidate in `texts`."""
        leading = np.argsort(-(terms @ fit.weights[0]).max(axis=0), kind="stable")[:MOST_TRIED]
        names = [list(texts)[at] for at in leading]
        own = own_texts([texts[name] for name in names], int(case.questioned_tokens), scorer)
        ratios, like = fit.ratios(terms, own, case := case._replace(other_writers=len(texts) - 1))
        bounds = fit.validation.near(case).bounds_in_worst_genres
        return cls(ratios, _confusion(names, own, fit), like, bounds)

    @property
    def track_record(self) -> str:
        misled, record = self.validation.misleading(), ""
        if self.confusion:
            counts, first = np.array(self.confusion["counts"]), self.confusion["names"][0]
            wrongly = f", and {wrong} wrongly to {first}" if (wrong := counts[1:, 0].sum()) else ""
            record = (
                f"Of the candidates' own texts, each left out in turn, {counts.trace()} of "
                f"{counts.sum()} went to their writer{wrongly}. "
            )
        return (
            f"{record}In validation cases of these lengths, a wrong candidate got support against "
            f"the others in {misled.strangers}."
        )


def choice_among(
    verdicts: dict[str, Verdict], scorer: Scorer, fit: AttributionFit
) -> Choice | CannotAssess:
    """Return the choice among two or more candidates whose cases were assessed."""
    comparisons = [verdict.comparison for verdict in verdicts.values() if verdict.comparison]
    across = [one.is_across_kinds for one in comparisons]
    if len(set(across)) > 1 and len({one.kinds["known"] for one in verdicts.values()}) > 1:
        return CannotAssess(_OF_TWO_KINDS)
    # Each has its own questioned side, which is without the passages that it shares with theirs.
    rows, columns = (
        [scorer.represent(one.sides[at], is_known=bool(at)) for one in comparisons] for at in (0, 1)
    )
    terms = np.hstack([terms_of([a], [b], scorer) for a, b in zip(rows, columns, strict=True)])
    size = min(row.tokens for row in rows)
    known = float(np.exp(np.log([column.tokens for column in columns]).mean()))
    case = Circumstances(size, known, stratum=TWO_KINDS if np.mean(across) > 0.5 else ANY_KIND)
    if case.stratum not in fit.validation.strata:
        return CannotAssess(_OF_TWO_KINDS)
    texts = {name: known_texts(verdict, size) for name, verdict in verdicts.items()}
    return Choice.of(terms, texts, case, scorer, fit)


def known_texts(verdict: Verdict, size: int) -> Sequence[Tokens]:
    assert verdict.comparison
    are_pooled = bool(verdict.prepared.known_pooled)
    return separate_texts(verdict.comparison.known, size, are_pooled=are_pooled)


def _confusion(names: list[str], own: OwnTexts, fit: AttributionFit) -> Confusion | None:
    if not len(own.writers):
        return None
    counts = np.zeros((len(names), len(names)), int)
    np.add.at(counts, (own.writers, (own.terms @ fit.weights[0]).argmax(axis=1)), 1)
    return Confusion(names=names, counts=counts.tolist())
