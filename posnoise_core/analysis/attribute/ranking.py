"""A line-up's result as JSON can hold it, with its evidence."""

from collections.abc import Sequence
from typing import TypedDict

from posnoise_core.analysis.attribute import conclusions
from posnoise_core.analysis.attribute.choice import Choice, Confusion
from posnoise_core.analysis.attribute.line_up import LineUp, Ranked, rank
from posnoise_core.analysis.attribute.text_map import TextMap, text_map
from posnoise_core.analysis.inventory import Entry, entries_of
from posnoise_core.analysis.markers.of_verdicts import markers_of
from posnoise_core.analysis.markers.table import Markers
from posnoise_core.analysis.text_checks import warnings_of
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import InputError
from posnoise_core.methods.built_in import UNNAMED, NamedKinds, SeparatingHabit, separating_habits
from posnoise_core.progress import Progress, between, silent

MOST_CASES = 5000
"""Of questioned texts times candidates."""


class Row(TypedDict):
    name: str
    verdict: str
    log10_lr: float
    score: float
    wording: str
    reason: str | None
    unbounded: float | None
    bounds: Sequence[float] | None
    log10_lr_rivals: float | None
    senders: list[str]
    warnings: list[str]
    items: list[Entry]
    """The questioned text, and then the candidate's."""


class Among(TypedDict):
    """What the ratios against the other candidates rest on."""

    bounds: Sequence[float]
    built_in_bounds: Sequence[float]
    track_record: str
    confusion: Confusion | None
    habits: list[SeparatingHabit]
    """Of the first two."""


class Ranking(TypedDict):
    rows: list[Row]
    headline: str
    favourite: str | None
    choice: str
    conclusion: str
    chance: str
    among: Among | None
    markers: Markers | None
    population: str
    track_record: str
    validation: list[list[float]]
    """The log10 ratios of the cases by one author and by two. With the two above, of the first."""


class Rankings(TypedDict):
    each: list[Ranking]
    """One for each questioned text."""
    map: TextMap | None


def rank_each(
    questioned: Sequence[Document],
    candidates: Sequence[Author],
    verifier: Verifier,
    progress: Progress = silent,
    kinds: NamedKinds = UNNAMED,
) -> list[LineUp]:
    if (cases := len(questioned) * len(candidates)) > MOST_CASES:
        raise InputError(
            f"These texts and candidates make {cases:,} cases, where {MOST_CASES:,} is the limit."
        )
    step = 1 / len(questioned)
    return [
        rank(text, candidates, verifier, between(progress, at * step, (at + 1) * step), kinds)
        for at, text in enumerate(questioned)
    ]


def all_summarised(line_ups: Sequence[LineUp]) -> Rankings:
    return Rankings(each=list(map(summarised, line_ups)), map=text_map(line_ups))


def summarised(line_up: LineUp) -> Ranking:
    first, favourite = line_up.ranked[0].verdict, conclusions.favourite(line_up)
    validation = first.comparison and first.comparison.validation
    return Ranking(
        rows=list(map(row_of, line_up.ranked)),
        headline=conclusions.headline(line_up),
        favourite=favourite.name if favourite else None,
        choice=conclusions.among_candidates(line_up),
        conclusion=conclusions.against_everyone(line_up),
        chance=conclusions.chance(line_up),
        among=_among(line_up),
        markers=markers_of({one.name: one.verdict for one in line_up.ranked}, line_up.verifier),
        population=first.population,
        track_record=f"{first.track_record} {first.basis}".strip(),
        validation=[
            validation.log10_lrs[validation.same_author == same].round(3).tolist()
            for same in (True, False)
            if validation
        ],
    )


def row_of(one: Ranked) -> Row:
    ratio = one.verdict.comparison and one.verdict.comparison.ratio
    return Row(
        name=one.name,
        verdict=one.verdict.outcome,
        log10_lr=one.verdict.log10_lr,
        score=one.verdict.pan_score,
        wording=one.verdict.wording,
        reason=one.verdict.reason,
        unbounded=ratio.unbounded if ratio else None,
        bounds=ratio.bounds if ratio else None,
        log10_lr_rivals=one.against_rivals.log10 if one.against_rivals else None,
        senders=one.senders,
        warnings=[*one.remarks, *warnings_of(one.checks)],
        items=entries_of(one.verdict.prepared),
    )


def _among(line_up: LineUp) -> Among | None:
    if not isinstance(choice := line_up.choice, Choice):
        return None
    verdicts, verifier = [one.verdict for one in line_up.ranked[:2]], line_up.verifier
    first, second = (one.comparison for one in verdicts if one.comparison)
    cases, tokens = (
        [v.prepared.prose for v in verdicts],
        (first.questioned, first.known, second.known),
    )
    return Among(
        bounds=choice.ratios[0][0].bounds,
        built_in_bounds=choice.built_in_bounds,
        track_record=choice.track_record,
        confusion=choice.confusion,
        habits=separating_habits(cases, tokens, verifier.general_scorer, verifier.language),
    )
