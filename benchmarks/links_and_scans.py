"""Grouping and scanning on test authors, through each job's whole path.

Each genre is scored by a model that lacks it, or with `--shipped` by the one that users get. Give
`--split train` to try the training authors.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate

import numpy as np

from benchmarks.markdown import print_table
from posnoise_core.analysis.link.grouping import Grouping, group, read_texts
from posnoise_core.analysis.scan.scanning import Against, Scan, scan
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.documents.document import Document
from posnoise_core.intake.files import Files
from posnoise_core.intake.reading import Text
from posnoise_core.languages import language_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.workers import start_workers
from tools import data, scan_trials
from tools.collection_trials import ACCOUNTS, DOUBLED, USUAL_SET, Writers, bcubed
from tools.scan_trials import Documents, Trial, cut_words
from tools.training import models

_STRANGERS, _STRANGERS_WORDS, _FIRST_PAIRS, _NEAR_WORDS = 20, 600, 10, 400
_STRANGER_SETS, _USUAL_SETS, _ACCOUNT_SETS, _PAIRS_OF_TEXTS, _DOCUMENTS = 12, 4, 2, 30, 15
_MOSTLY_ONE = (8, 1, 1, 1, 1)
Outcomes = Iterator[tuple[str, float]]
"""A figure's name, and its value in one trial."""


def _words(text: str) -> int:
    return len(text.split())


def grouping(genre: str, split: str, model: Model) -> Outcomes:
    authors = [[d.text for d in author.documents] for author in data.authors(genre, split)]
    writers = Writers(authors, _words, lambda texts, words: cut_words(texts, 0, words))
    tagger = Tagger(data.language_in(genre), texts_kept=None)

    def grouped(by_writer: Sequence[Sequence[str]]) -> tuple[Grouping, list[int], list[int]]:
        """Return the result, and each text's writer and group. A name starts with the writer."""
        texts = {f"{w} {n}.txt": t for w, own in enumerate(by_writer) for n, t in enumerate(own)}
        files = Files.uploaded((name, text.encode()) for name, text in texts.items())
        result = group(read_texts(files, tagger.language), tagger, model=model)
        rows = result["rows"]
        return result, [_writer(row["file"]) for row in rows], [row["group"] for row in rows]

    pool = writers.one_each(len(authors), _STRANGERS_WORDS)
    for _ in range(_STRANGER_SETS if len(pool) >= _STRANGERS else 0):
        drawn = writers.rng.permutation(len(pool))[:_STRANGERS]
        result, _, groups = grouped([[pool[at]] for at in drawn])
        linked = sum(groups.count(one) > 1 for one in groups) / len(groups)
        yield from (("Strangers: no link", not linked), ("Texts linked", linked))
        yield "Warned", result["are_all_alike"]
    for _ in range(_USUAL_SETS):
        _, truth, groups = grouped(writers.pieces(USUAL_SET))
        yield from zip(("BCubed F", "Precision"), bcubed(truth, groups), strict=False)
    for _ in range(_ACCOUNT_SETS):
        accounts = writers.accounts()
        if sum(map(len, accounts)) >= 0.6 * ACCOUNTS and len(accounts[DOUBLED - 1]) == 2:
            result, truth, groups = grouped(accounts)
            first = result["pairs"][:_FIRST_PAIRS]
            found = sum(_writer(pair["first"]) == _writer(pair["second"]) for pair in first)
            yield "Accounts: true pairs in the first ten", found / DOUBLED
            false_links = len(set(zip(truth, groups, strict=True))) - len(set(groups))
            yield from (("False links", false_links), ("At most one", false_links <= 1))
    result, truth, groups = grouped(writers.pieces(_MOSTLY_ONE))
    is_found = 2 * groups.count(1) >= len(groups)
    yield "Mostly one writer: grouped or warned", is_found or result["are_all_alike"]


def _writer(name: str) -> int:
    return int(name.split()[0])


def scanning(genre: str, split: str, model: Model) -> Outcomes:
    authors, tagger = data.authors(genre, split), Tagger(data.language_in(genre))
    texts = [[document.text for document in author.documents] for author in authors]
    documents = Documents(texts, [author.topic for author in authors], _words, cut_words)

    def scanned(trial: Trial[str]) -> Scan:
        return scan(
            Text("d", Document("d", "\n\n".join(trial.parts))), Against(), tagger, model=model
        )

    for name, trials in (
        ("Two texts", documents.of_two_texts(_PAIRS_OF_TEXTS)),
        ("Thesis", documents.of_design(scan_trials.THESIS, _DOCUMENTS)),
        ("Whole", documents.of_design(scan_trials.WHOLE, len(authors))),
    ):
        for trial in trials:
            result = scanned(trial)
            yield f"{name}: {'false alarms' if trial.is_one_writer else 'found'}", result["flagged"]
            if name == "Thesis" and result["flagged"] and not trial.is_one_writer:
                yield "Thesis: placed", _is_placed(result, trial)


def _is_placed(result: Scan, trial: Trial[str]) -> bool:
    """Tell whether the highest stretch has both its ends near the foreign part's."""
    start, end, length = accumulate(map(_words, trial.parts))
    # Apparatus is left out of the prose, and taken to be evenly spread.
    scale, found = length / _words(result["prose"]), max(result["unlike"], key=lambda s: s["score"])
    first = found["start"]["word"] * scale
    return max(abs(first - start), abs(first + found["words"] * scale - end)) <= _NEAR_WORDS


def print_outcomes(by_genre: Mapping[str, Sequence[tuple[str, float]]]) -> None:
    """Print each figure's mean, with its number of trials. The last rows pool the genres."""
    rows = dict(by_genre)
    if set(data.TEN_GENRES) <= set(rows):
        rows["**The first ten**"] = [one for genre in data.TEN_GENRES for one in by_genre[genre]]
    rows["**All**"] = [one for own in by_genre.values() for one in own]
    names = list(dict.fromkeys(name for name, _ in rows["**All**"]))

    def cells(outcomes: Sequence[tuple[str, float]]) -> Iterator[str]:
        values = defaultdict(list)
        for name, value in outcomes:
            values[name].append(value)
        for name in names:
            form = ".2f" if name in ("BCubed F", "Precision", "False links") else ".0%"
            yield f"{np.mean(own):{form}} ({len(own)})" if (own := values[name]) else ""

    print_table(["Genre", *names], ([genre, *cells(own)] for genre, own in rows.items()))


def main() -> None:
    jobs = {"group": grouping, "scan": scanning}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(jobs))
    parser.add_argument("--split", choices=("train", "test"), default="test")
    parser.add_argument("--language", default="en")
    parser.add_argument("--shipped", action="store_true")
    options = parser.parse_args()
    genres = data.genres_of(language_of(options.language))

    def measured(job: str, genre: str) -> list[tuple[str, float]]:
        model = shipped_model(data.language_in(genre)) if options.shipped else models.without(genre)
        return list(jobs[job](genre, options.split, model))

    for job in options.jobs:
        with start_workers(-1) as workers:
            outcomes = workers.map(partial(measured, job), genres)
            print_outcomes(dict(zip(genres, outcomes, strict=True)))


if __name__ == "__main__":
    main()
