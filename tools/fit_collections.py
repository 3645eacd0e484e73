"""Fit the thresholds of links and scans, on training authors.

Each genre's texts are measured by a model that lacks that genre, as a user's mostly are.
"""

import argparse
import json
from collections.abc import Callable
from itertools import chain
from typing import TypeVar

from posnoise_core.calibration import collections
from posnoise_core.calibration.decisions import LinkFit, LinkFits, ScanFit
from posnoise_core.methods.built_in import Scorer
from posnoise_core.workers import start_workers
from tools import data, fit_links, fit_scan
from tools.training import models
from tools.training.cached import measured_trials

_Trial = TypeVar("_Trial")


def _in_every_genre(measure: Callable[[str, Scorer], list[_Trial]]) -> list[_Trial]:
    def measured(genre: str) -> list[_Trial]:
        return measure(genre, models.without(genre).scorer)

    with start_workers(-1) as workers:
        return list(chain(*workers.map(measured, list(data.KIND_OF))))


def write(job: str, fit: object) -> None:
    """Replace one job's numbers in the shipped file."""

    def plain(value: object) -> object:
        fields = value._asdict() if isinstance(value, LinkFits | LinkFit | ScanFit) else value
        return {k: plain(v) for k, v in fields.items()} if isinstance(fields, dict) else fields

    text = json.dumps(json.loads(collections.PATH.read_bytes()) | {job: plain(fit)})
    rounded = json.loads(text, parse_float=lambda number: round(float(number), 3))
    collections.PATH.write_text(json.dumps(rounded).replace("}, ", "},\n") + "\n", "utf-8")


def main() -> None:
    jobs: dict[str, Callable[[], object]] = {
        "links": lambda: fit_links.fit(_in_every_genre(fit_links.measured)),
        "scan": lambda: fit_scan.fit(_in_every_genre(fit_scan.measured)),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(jobs), help="links, scan or both")
    chosen = parser.parse_args().jobs
    for language in dict.fromkeys(map(data.language_in, data.KIND_OF)):
        measured_trials(language)
    for job in chosen:
        write(job, jobs[job]())


if __name__ == "__main__":
    main()
