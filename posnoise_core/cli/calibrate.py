"""Calibrate the likelihood ratio on other authors' texts, for use with 'verify --model'."""

import argparse
from pathlib import Path

from posnoise_core.analysis.verify import Assessor
from posnoise_core.calibration import model, scale, to_population
from posnoise_core.cli import console, inputs
from posnoise_core.corpora import loading
from posnoise_core.corpora.population import ProseReference
from posnoise_core.outputs import check_outputs, write_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="an author collection")
    parser.add_argument(
        "--out", type=Path, metavar="MODEL", required=True, help="the file to write"
    )
    inputs.add_as_is_argument(parser)


def run(options: argparse.Namespace) -> int:
    check_outputs([options.out], [options.path])
    reference = loading.load_reference(inputs.corpus(options.path))
    given = inputs.as_they_are(reference.authors) if options.as_is else reference.authors
    authors = ProseReference(reference.name, given, options.language).population()
    with console.progress_line() as progress:
        found = Assessor(console.tagger(options.language)).calibrate(authors, progress=progress)
    write_files({options.out: model.to_bytes(found)})
    validation = found.validation
    low, high = map(scale.written, validation.bounds)
    print(
        f"Calibrated on {found.population} authors and {len(validation.log10_lrs):,} cases: Cllr "
        f"{validation.cllr:.2f}, Cllr-min {validation.cllr_min:.2f}, ratios from {low} to {high}."
    )
    if found.from_halves:
        console.tell(to_population.HALVED)
    return 0
