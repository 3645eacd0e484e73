"""Which of some unlabelled texts share a writer? Any text may stand alone."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, TypedDict

import numpy as np

from posnoise_core.analysis import inventory
from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.link import clustering
from posnoise_core.analysis.link.clustering import Tree
from posnoise_core.analysis.preparation import mark, plain_paragraphs, search_text
from posnoise_core.calibration.collections import LEAST_MEMBERS, pair_odds, shipped_fits
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.documents.document import Document
from posnoise_core.documents.overlap import RunIndex
from posnoise_core.errors import CannotAssessError, InputError, isolating
from posnoise_core.intake.files import Files
from posnoise_core.intake.reading import Text
from posnoise_core.intake.texts import texts_in
from posnoise_core.languages import Language
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import Profile, TextFeatures
from posnoise_core.methods.learning import Floats
from posnoise_core.progress import Progress, between, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

MOST_TEXTS, LEAST_WORDS = 5000, 150
_SAMPLED_TEXTS, _MOST_CELLS, _SHARE_OF_A_COPY = 12, 120, 0.5
# Mean log10 ratios of the sampled pairs. 98% of the training's sets of 12 writers stay under 0.23.
_ALL_ALIKE, _ONE_GROUP = 0.2, 0.6
_WEAK_SUPPORT = float(np.log10(2))


class Row(TypedDict):
    file: str
    group: int
    link: str | None
    """How firmly it joined its group."""
    nearest: str | None
    reason: str | None
    item: Entry | None


class Grouping(TypedDict):
    rows: list[Row]
    """In the order of the files. Group 1 is the largest."""
    is_own_population: bool
    are_all_alike: bool
    leaves: list[str]
    """The texts that were compared, in the dendrogram's order."""
    links: list[tuple[float, float, float, float, float]]
    """Of each merge: its score, then the place and the score of each of its two branches."""
    merges: int
    """How many of the links make the groups."""
    heat: list[list[float]]
    """The scores in the leaves' order. Of a large collection, the means of blocks."""


class _Cut(NamedTuple):
    scores: Floats
    tree: Tree
    merges: int
    threshold: float


def read_texts(
    files: Files,
    language: Language,
    column: str | None = None,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
) -> list[Text]:
    """Read the texts, and mark their apparatus and the passages that recur among them."""
    _check_number(len(files.listed))
    by_file = in_batches(
        workers, partial(texts_in, column=column), files.listed, progress, "Reading"
    )
    texts = [text for own in by_file for text in own]
    _check_number(len(texts))
    if len(texts) == 1 and texts[0].fault:
        raise InputError(texts[0].fault)
    texts = in_batches(
        workers, partial(search_text, language), texts, progress, "Finding the prose"
    )
    marked = iter(mark([text.document for text in texts if text.document], language))
    return [text._replace(document=next(marked)) if text.document else text for text in texts]


def group(
    texts: Sequence[Text],
    tagger: Tagger,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
    model: Model | None = None,
) -> Grouping:
    rows = {
        t.name: Row(
            file=t.name, group=0, link=None, nearest=None, reason=t.fault or None, item=None
        )
        for t in texts
    }
    documents = [text.document for text in texts if text.document]
    proses, represent = list(map(plain_paragraphs, documents)), partial(_features_of, tagger, model)
    usable, features = [], []
    results = in_batches(workers, represent, proses, between(progress, 0, 0.9), "Masking")
    for document, prose, result in zip(documents, proses, results, strict=True):
        used = 0 if isinstance(result, str) else len(prose.text.split())
        rows[prose.name]["item"] = inventory.entry(document, used)
        if isinstance(result, str):
            rows[prose.name]["reason"] = result
        else:
            usable.append(prose)
            features.append(result)
    if len(usable) < 2:
        reasons = " ".join([row["reason"] for row in rows.values() if row["reason"]][:3])
        raise InputError(f"Grouping needs two texts of {LEAST_WORDS} words or more. {reasons}")

    progress(0.9, "Comparing")
    scorer, names = (model or shipped_model(tagger.language)).scorer, [one.name for one in usable]
    is_own_population = len(usable) >= LEAST_MEMBERS
    sample = np.unique(np.linspace(0, len(usable) - 1, _SAMPLED_TEXTS).round().astype(int))
    alone = pair_odds([features[at] for at in sample], scorer, among_themselves=False)
    level = float(alone[np.triu_indices(len(sample), 1)].mean())
    if is_own_population:
        cut = _cut_within_collection(pair_odds(features, scorer, among_themselves=True), level)
    else:
        tree = Tree.of(alone)
        cut = _Cut(alone, tree, tree.merges_above(_WEAK_SUPPORT), _WEAK_SUPPORT)
    _fill(rows, names, cut)
    _join_copies(rows, documents, names)
    _number_by_size(list(rows.values()))
    (order,) = cut.tree.members(len(names) - 1)
    return Grouping(
        rows=list(rows.values()),
        is_own_population=is_own_population,
        are_all_alike=level > _ALL_ALIKE and len(usable) > 3,
        leaves=[names[at] for at in order],
        links=cut.tree.drawn(order),
        merges=cut.merges,
        heat=_heat(cut.scores[np.ix_(order, order)]),
    )


def _check_number(texts: int) -> None:
    if texts > MOST_TEXTS:
        raise InputError(f"These are {texts:,} texts, where {MOST_TEXTS:,} is the limit.")


def _features_of(tagger: Tagger, model: Model | None, prose: Document) -> TextFeatures | str:
    try:
        with isolating(prose.name):
            tokens = Admission(tagger).text(prose, LEAST_WORDS)
            scorer = (model or shipped_model(tagger.language)).scorer
            return scorer.represent(Profile(tokens), is_known=True)
    except CannotAssessError as reason:
        return str(reason)


def _cut_within_collection(scores: Floats, level: float) -> _Cut:
    tree, threshold = Tree.of(scores), shipped_fits().group.threshold(len(scores))
    division = clustering.clear_division(tree, scores)
    # As each other's other writers, the texts hide what they all share. That may be their writer.
    is_one_group = level > _ONE_GROUP and not division
    merges = len(scores) - 1 if is_one_group else max(division, tree.merges_above(threshold))
    return _Cut(scores, tree, merges, threshold)


def _fill(rows: dict[str, Row], names: Sequence[str], cut: _Cut) -> None:
    others = np.where(np.eye(len(names), dtype=bool), -np.inf, cut.scores)
    for name, label, nearest in zip(
        names, cut.tree.labels(cut.merges), others.argmax(axis=1), strict=True
    ):
        rows[name]["group"], rows[name]["nearest"] = int(label) + 1, names[nearest]
    # A text is no firmer in its group than the weakest link between it and the group's larger part.
    for members, score in cut.tree.joiners(cut.merges):
        for at in members:
            rows[names[at]]["link"] = clustering.link_strength(score - cut.threshold)


def _join_copies(rows: dict[str, Row], documents: Sequence[Document], names: Sequence[str]) -> None:
    """Put each copy into its source's group, since whoever wrote the words wrote both."""
    compared = set(names)
    sources = [document for document in documents if document.name in compared]
    if left_over := [document for document in documents if document.name not in compared]:
        index = RunIndex(document.prose for document in sources)
        for document in left_over:
            copied = index.counts(document.text) / max(1, len(document.text.split()))
            if copied.max() > _SHARE_OF_A_COPY:
                row, source = rows[document.name], sources[int(copied.argmax())].name
                row["group"], row["link"], row["nearest"] = rows[source]["group"], "copy", source
                row["reason"] = f"Most of it stands in {source}, so its style was not compared."


def _number_by_size(rows: Sequence[Row]) -> None:
    """Number the groups from the largest. A text that was not compared stands alone."""
    groups: dict[int, list[Row]] = {}
    for at, row in enumerate(rows):
        groups.setdefault(row["group"] or -at - 1, []).append(row)
    for number, members in enumerate(sorted(groups.values(), key=len, reverse=True), start=1):
        for row in members:
            row["group"] = number


def _heat(scores: Floats) -> list[list[float]]:
    np.fill_diagonal(scores, scores[np.triu_indices(len(scores), 1)].max())
    starts = np.arange(0, len(scores), -(-len(scores) // _MOST_CELLS))
    sizes = np.diff(starts, append=len(scores))
    sums = np.add.reduceat(np.add.reduceat(scores, starts, 0), starts, 1)
    heat: list[list[float]] = (sums / np.outer(sizes, sizes)).round(2).tolist()
    return heat
