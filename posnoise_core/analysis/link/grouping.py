"""Which of some unlabelled texts share a writer? Any text may stand alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypedDict

import numpy as np

from posnoise_core.analysis import inventory
from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.link.accounts import read_texts
from posnoise_core.analysis.link.clustering import Tree
from posnoise_core.analysis.link.pairs import PairScores, pair_scores
from posnoise_core.analysis.preparation import plain_paragraphs
from posnoise_core.calibration.collections import shipped_fits
from posnoise_core.calibration.decisions import LinkFit, Share, eased
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.documents.document import BETWEEN_MESSAGES, Document
from posnoise_core.documents.overlap import RunIndex
from posnoise_core.documents.spans import Kind
from posnoise_core.errors import CannotAssessError, InputError, isolating
from posnoise_core.intake.reading import Text
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import Profile, TextFeatures
from posnoise_core.methods.learning import Floats
from posnoise_core.progress import Progress, between, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

__all__ = ["LEAST_WORDS", "MOST_PAIRS", "Grouping", "Pair", "Row", "group", "read_texts"]

LEAST_WORDS, MOST_PAIRS = 150, 1000
_MOST_CELLS, _SHARE_OF_A_COPY, _LEAST_TEXTS_FOR_DOUBT = 120, 0.5, 4


class Row(TypedDict):
    file: str
    """The text's name, or the account's."""
    messages: int
    """How many posts, mails or files were pooled in it."""
    group: int
    link: str | None
    """How it joined its group: "firm", "likely" or "tentative" by style, or as a "copy"."""
    nearest: str | None
    reason: str | None
    warnings: list[str]
    item: Entry | None


class Pair(TypedDict):
    first: str
    second: str
    log10_lr: float
    linked: bool
    """Whether they are in one group. Otherwise the pair is a lead at most."""


class LinkErrors(TypedDict):
    false_sets: Share
    wrong_pairs: Share
    missed_pairs: Share


class Grouping(TypedDict):
    rows: list[Row]
    """In the order of the files. Group 1 is the largest."""
    pairs: list[Pair]
    """The likeliest first, and `MOST_PAIRS` at most."""
    errors: LinkErrors | None
    """None if no style was compared, or by a release that stated no rate."""
    is_own_population: bool
    are_all_alike: bool
    """Whether half the texts or more may have one writer, although they are not one group."""
    leaves: list[str]
    """The texts that were compared, in the dendrogram's order."""
    links: list[tuple[float, float, float, float, float]]
    """Of each merge: its score, then the place and the score of each of its two branches."""
    merges: int
    """How many of the links make the groups."""
    heat: list[list[float]]
    """The scores in the leaves' order. Of a large collection, the means of blocks."""


class _Compared(NamedTuple):
    names: list[str]
    features: list[TextFeatures]


def group(
    texts: Sequence[Text],
    tagger: Tagger,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
    model: Model | None = None,
) -> Grouping:
    """Return the groups and the likeliest pairs. Neither order nor names have a part in them."""
    fits = shipped_fits().links_in(tagger.language)
    rows = {text.name: _empty_row(text) for text in texts}
    documents = sorted((text.document for text in texts if text.document), key=_content)
    sources = _sources_of_copies(documents)
    originals = [document for document in documents if document.name not in sources]
    names, features = _represented(
        originals, rows, partial(_features_of, tagger, model), workers, progress
    )
    if len(names) < 2 and not sources:
        reasons = " ".join([row["reason"] for row in rows.values() if row["reason"]][:3])
        raise InputError(f"Grouping needs two texts of {LEAST_WORDS} words or more. {reasons}")
    result = Grouping(
        rows=list(rows.values()),
        pairs=[],
        errors=None,
        is_own_population=False,
        are_all_alike=False,
        leaves=[],
        links=[],
        merges=0,
        heat=[],
    )
    # Each starts in a group of its own. The compared texts then get their groups' numbers.
    for number, name in enumerate(dict.fromkeys([*(d.name for d in documents), *rows]), start=1):
        rows[name]["group"] = -number
    if len(names) > 1:
        progress(0.9, "Comparing")
        scored = pair_scores(features, (model or shipped_model(tagger.language)).scorer)
        _link(
            result,
            [rows[name] for name in names],
            scored,
            fits.many if scored.is_own_population else fits.few,
        )
        half = {rows[names[at]]["group"] for at in scored.likest_half}
        may_be_one = scored.likest_half_odds > fits.alike_odds and len(half) > 1
        result["are_all_alike"] = may_be_one and len(names) >= _LEAST_TEXTS_FOR_DOUBT
    for copy in (document for document in documents if document.name in sources):
        _join_copy(rows[copy.name], rows[sources[copy.name]])
        rows[copy.name]["item"] = inventory.entry(copy, 0)
    _number_by_size(result["rows"])
    return result


def _empty_row(text: Text) -> Row:
    return Row(
        file=text.name,
        messages=len(list(text.document.messages())) if text.document else 0,
        group=0,
        link=None,
        nearest=None,
        reason=text.fault or None,
        warnings=list(text.document.unread) if text.document else [],
        item=None,
    )


def _messages(document: Document) -> list[str]:
    """Return the prose of each pooled message, in an order that only their words decide."""
    return sorted(document.prose.split(BETWEEN_MESSAGES))


def _content(document: Document) -> tuple[list[str], list[str]]:
    return _messages(document), sorted(document.text.split(BETWEEN_MESSAGES))


def _sources_of_copies(documents: Sequence[Document]) -> dict[str, str]:
    """Return by name the source of each text that mostly stands in another."""

    def is_mostly_recurring(document: Document) -> bool:
        spans = document.left_out
        recurring = sum(span.end - span.start for span in spans if span.kind == Kind.RECURRING)
        return recurring > len(document.prose)

    suspects = [document for document in documents if is_mostly_recurring(document)]
    originals = [document for document in documents if not is_mostly_recurring(document)]
    if not (suspects and originals):
        return {}
    index, sources = RunIndex(document.prose for document in originals), {}
    for document in suspects:
        own = replace(
            document, apparatus=tuple(s for s in document.apparatus if s.kind != Kind.RECURRING)
        ).prose
        copied = index.counts(own) / max(1, len(own.split()))
        if copied.max() > _SHARE_OF_A_COPY:
            sources[document.name] = originals[int(copied.argmax())].name
    return sources


def _represented(
    documents: Sequence[Document],
    rows: dict[str, Row],
    represent: Callable[[Document], TextFeatures | str],
    workers: Workers,
    progress: Progress,
) -> _Compared:
    """Return the texts that can be compared, and give the rows their items and reasons."""
    proses = [plain_paragraphs(Document(d.name, "\n\n".join(_messages(d)))) for d in documents]
    results = in_batches(workers, represent, proses, between(progress, 0, 0.9), "Masking")
    compared = _Compared([], [])
    for document, prose, result in zip(documents, proses, results, strict=True):
        used = 0 if isinstance(result, str) else len(prose.text.split())
        rows[prose.name]["item"] = inventory.entry(document, used)
        if isinstance(result, str):
            rows[prose.name]["reason"] = result
        else:
            compared.names.append(prose.name)
            compared.features.append(result)
    return compared


def _features_of(tagger: Tagger, model: Model | None, prose: Document) -> TextFeatures | str:
    try:
        with isolating(prose.name):
            tokens = Admission(tagger).text(prose, LEAST_WORDS)
            scorer = (model or shipped_model(tagger.language)).scorer
            return scorer.represent(Profile(tokens), is_known=True)
    except CannotAssessError as reason:
        return str(reason)


def _link(result: Grouping, rows: Sequence[Row], scored: PairScores, fit: LinkFit) -> None:
    """Fill the result, and the rows of the compared texts."""
    scores, tree = scored.scores, Tree.of(scored.scores)
    threshold = fit.threshold(len(rows), scored.usual_tokens)
    thresholds = eased(threshold, len(rows), is_own_population=scored.is_own_population)
    merges = tree.merges_above(thresholds)
    np.fill_diagonal(scores, -np.inf)
    for row, label, nearest in zip(rows, tree.labels(merges), scores.argmax(axis=1), strict=True):
        row["group"], row["nearest"] = int(label), rows[nearest]["file"]
    # A text is no firmer in its group than the weakest link between it and the group's larger part.
    for members, score in tree.joiners(merges):
        for at in members:
            rows[at]["link"] = fit.strength(score - threshold)
    (order,) = tree.members(len(rows) - 1)
    result["pairs"] = _likeliest_pairs(rows, scores, fit)
    result["errors"] = LinkErrors(
        false_sets=fit.false_sets, wrong_pairs=fit.wrong_pairs, missed_pairs=fit.missed_pairs
    )
    result["is_own_population"], result["merges"] = scored.is_own_population, merges
    result["leaves"], result["links"] = [rows[at]["file"] for at in order], tree.drawn(order)
    result["heat"] = _heat(scores[np.ix_(order, order)])


def _likeliest_pairs(rows: Sequence[Row], scores: Floats, fit: LinkFit) -> list[Pair]:
    upper = scores[np.triu_indices(len(scores), 1)]
    least = np.partition(upper, -min(MOST_PAIRS, len(upper)))[-min(MOST_PAIRS, len(upper))]
    places = np.argwhere(np.triu(scores >= least, 1)).tolist()
    return [
        Pair(
            first=rows[i]["file"],
            second=rows[j]["file"],
            log10_lr=fit.log10_lr(scores[i, j]),
            linked=rows[i]["group"] == rows[j]["group"],
        )
        for i, j in sorted(places, key=lambda at: -scores[at[0], at[1]])[:MOST_PAIRS]
    ]


def _join_copy(copy: Row, source: Row) -> None:
    """Put a copy into its source's group, since whoever wrote the words wrote both."""
    copy["group"], copy["link"], copy["nearest"] = source["group"], "copy", source["file"]
    copy["reason"] = f"Most of it stands in {source['file']}, so its style was not compared."
    source["link"] = source["link"] or "copy"


def _number_by_size(rows: Sequence[Row]) -> None:
    """Number the groups from the largest."""
    sizes = Counter(row["group"] for row in rows)
    order = sorted(sizes, key=lambda label: (-sizes[label], label < 0, abs(label)))
    numbers = {label: number for number, label in enumerate(order, start=1)}
    for row in rows:
        row["group"] = numbers[row["group"]]


def _heat(scores: Floats) -> list[list[float]]:
    np.fill_diagonal(scores, scores.max())
    starts = np.arange(0, len(scores), -(-len(scores) // _MOST_CELLS))
    sizes = np.diff(starts, append=len(scores))
    sums = np.add.reduceat(np.add.reduceat(scores, starts, 0), starts, 1)
    heat: list[list[float]] = (sums / np.outer(sizes, sizes)).round(2).tolist()
    return heat
