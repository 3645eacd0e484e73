"""Calibrate the likelihood ratio on other authors' texts, for use with 'verify --model'."""

import argparse
from pathlib import Path

from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.analysis.verify.other_writers import OtherWriters
from posnoise_core.calibration import model_file
from posnoise_core.cli import console, inputs
from posnoise_core.corpora import loading
from posnoise_core.outputs import check_outputs, write_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="an author collection")
    parser.add_argument(
        "--out", type=Path, metavar="MODEL", required=True, help="the file to write"
    )
    inputs.add_as_is_argument(parser)
    inputs.add_matching_argument(parser)


def run(options: argparse.Namespace) -> int:
    check_outputs([options.out], [options.path, options.matching])
    with inputs.corrections(options) as corrections:
        population = loading.load_population(inputs.corpus(options.path), corrections)
    given = inputs.as_they_are(population.authors) if options.as_is else population.authors
    language = console.language(options, population.sample, population.name)
    writers = OtherWriters(
        ProsePopulation(population.name, given, language),
        model_file.shipped_model(language),
        Admission(console.tagger(language)),
    )
    with console.progress_line() as progress:
        model, notices = writers.savable(progress)
    write_files({options.out: model_file.to_bytes(model)})
    validation = model.calibrator.validation
    strangers, one_author = validation.misleading()
    print(
        f"Calibrated on {model.population_size} authors and {len(validation.log10_lrs):,} cases: "
        f"Cllr {validation.cllr:.2f}, Cllr-min {validation.cllr_min:.2f}.\n"
        f"Strangers who got support as the author: {strangers}.\n"
        f"True authors who got support for another writer: {one_author}."
    )
    for notice in notices:
        console.tell(notice)
    return 0
