"""Build a balanced PAN corpus from an author collection, and audit it."""

import argparse
from pathlib import Path

from posnoise_core.cli import audit, console, inputs
from posnoise_core.corpora import building, loading
from posnoise_core.corpora.building import Recipe
from posnoise_core.errors import InputError
from posnoise_core.evaluation.audit import corpus
from posnoise_core.outputs import write_files
from posnoise_core.progress import between


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = Recipe()
    parser.add_argument("authors", type=Path, metavar="AUTHORS", help="an author collection")
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="a new folder")
    parser.add_argument(
        "--design",
        type=str.lower,
        choices=building.DESIGNS,
        default=usual.design,
        help="default: %(default)s",
    )
    parser.add_argument(
        "--words", type=int, default=usual.words, metavar="N", help="a side (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=usual.seed, metavar="N")
    inputs.add_matching_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the audit as JSON")


def run(options: argparse.Namespace) -> int:
    if options.out.is_file():
        raise InputError(f"{options.out}: is a file. Give --out a new folder.")
    if options.out.exists() and any(options.out.iterdir()):
        raise InputError(f"{options.out}: is not empty, and old cases would mix with the new.")
    with inputs.corrections(options) as corrections:
        collection = loading.load_population(inputs.corpus(options.authors), corrections)
    language = console.language(options, collection.sample)
    recipe = Recipe(options.design, options.words, options.seed)
    with console.progress_line() as progress:
        built = building.build(
            collection.name, collection.authors, recipe, language, between(progress, 0, 0.5)
        )
        write_files({options.out / path: data for path, data in built.files.items()})
        findings = corpus.audit(built.benchmark, language, progress=between(progress, 0.5, 1))
    if not options.json:
        print(built.summary, end="\n\n")
    audit.show(findings, as_json=options.json)
    return 0
