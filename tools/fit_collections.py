"""Fit the numbers for screening, grouping and scanning, on training authors.

Each genre's texts are measured by a model that lacks that genre, as a user's mostly are.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np

from posnoise_core.calibration import collections
from posnoise_core.calibration.collections import Errors, ScreenFit
from posnoise_core.calibration.decisions import LinkFit, LinkFits, ScanFit
from posnoise_core.calibration.validation import Rate, elub
from posnoise_core.methods.built_in import Profile, Scorer, TextFeatures
from posnoise_core.methods.learning import Floats, Labels, logistic_weights
from posnoise_core.methods.tokens import Tokens
from posnoise_core.workers import start_workers
from tools import data, fit_links, fit_scan
from tools.collection_trials import masked_writers
from tools.training import models
from tools.training.cached import measured_trials

# A little under what is promised, since other kinds of text scatter about it.
_HONEST_FLAGGED = 0.045
_CLASSES = 16
_Trial = TypeVar("_Trial")


class _Class(NamedTuple):
    standings: Floats
    is_own: Labels


def _classes(genre: str, scorer: Scorer) -> list[_Class]:
    writers = masked_writers(genre)

    def features(texts: Sequence[Tokens], *, is_known: bool = True) -> list[TextFeatures]:
        return [scorer.represent(Profile(text), is_known=is_known) for text in texts]

    def a_class() -> _Class:
        drawn, is_own = writers.a_class()
        new = features([sides.questioned for sides in drawn], is_known=False)
        earlier = features([Tokens.join(sides.known) for sides in drawn])
        return _Class(np.diag(collections.standings(new, earlier, scorer)), is_own)

    return [a_class() for _ in range(_CLASSES)]


def fit_screen(classes: Sequence[_Class], authors: int) -> ScreenFit:
    same = np.concatenate([one.is_own for one in classes])
    terms = np.vstack([collections.screen_terms(one.standings) for one in classes])
    evened = np.where(same, 1 - same.mean(), same.mean())
    term_weights = logistic_weights(terms, same, evened)
    ratios = terms @ term_weights
    threshold = float(np.quantile(ratios[same], _HONEST_FLAGGED))
    # Its classes draw on the same authors, so a genre counts as one class.
    bounds = elub(ratios, same, authors)
    errors, steps = _errors(ratios < threshold, same, authors), np.linspace(0, 1, 51)
    own, others = (list(np.quantile(np.clip(ratios[s], *bounds), steps)) for s in (same, ~same))
    return ScreenFit(list(term_weights), threshold, list(bounds), errors, own, others)


def _errors(flagged: Labels, is_one_writer: Labels, authors: int) -> Errors:
    wrong = flagged[is_one_writer], ~flagged[~is_one_writer]
    return Errors(*(Rate(int(side.sum()), len(side), authors) for side in wrong))


def _by_genre(
    measure: Callable[[str, Scorer], list[_Trial]], genres: Sequence[str]
) -> list[list[_Trial]]:
    with start_workers(-1) as workers:
        return list(workers.map(lambda genre: measure(genre, models.without(genre).scorer), genres))


def _screen() -> object:
    by_genre = _by_genre(_classes, [*data.TEN_GENRES, "students"])
    authors = sum(len(own[0].is_own) for own in by_genre)
    return fit_screen(list(chain(*by_genre)), authors)


def _links() -> object:
    return fit_links.fit(list(chain(*_by_genre(fit_links.measured, list(data.KIND_OF)))))


def _scan() -> object:
    return fit_scan.fit(list(chain(*_by_genre(fit_scan.measured, list(data.KIND_OF)))))


def write(job: str, fit: object) -> None:
    """Replace one job's numbers in the shipped file."""

    def plain(value: object) -> object:
        fields = (
            value._asdict()
            if isinstance(value, ScreenFit | LinkFits | LinkFit | ScanFit)
            else value
        )
        return {k: plain(v) for k, v in fields.items()} if isinstance(fields, dict) else fields

    text = json.dumps(json.loads(collections.PATH.read_bytes()) | {job: plain(fit)})
    rounded = json.loads(text, parse_float=lambda number: round(float(number), 3))
    collections.PATH.write_text(json.dumps(rounded).replace("}, ", "},\n") + "\n", "utf-8")


def main() -> None:
    jobs = {"screen": _screen, "links": _links, "scan": _scan}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(jobs))
    chosen = parser.parse_args().jobs
    for language in dict.fromkeys(map(data.language_in, data.KIND_OF)):
        measured_trials(language)
    for job in chosen:
        write(job, jobs[job]())


if __name__ == "__main__":
    main()
