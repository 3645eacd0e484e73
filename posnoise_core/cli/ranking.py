"""What `verify` answers where it has candidates, and no known texts of the case's own."""

import argparse
from collections.abc import Sequence
from functools import cache

from posnoise_core.analysis import records
from posnoise_core.analysis.attribute.line_up import LineUp
from posnoise_core.analysis.attribute.published import Placed, PublishedRanker
from posnoise_core.analysis.attribute.ranking import Ranking, Rankings, rank_each, summarised
from posnoise_core.analysis.attribute.text_map import text_map
from posnoise_core.analysis.text_checks import warnings_of
from posnoise_core.analysis.verify.verdict import CAUTION
from posnoise_core.cli import answers, console, judges, reports
from posnoise_core.cli.answers import Answer
from posnoise_core.corpora.case import Corpus
from posnoise_core.documents.document import Document
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.contract import MethodClass
from posnoise_core.reporting import rank_report
from posnoise_core.reporting.blocks import Report
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.saved_case import SavedCase


def ranked(
    options: argparse.Namespace,
    questioned: Sequence[Document],
    given: SavedCase,
    training: Corpus | None,
) -> list[Answer]:
    """Return an answer for each text, and write the reports, which rest on the built-in ratio."""
    method, history = judges.chosen_method(options), list[Analysis]()

    @cache
    def by_ratio() -> tuple[list[LineUp], list[Ranking]]:
        verifier = judges.verifier_for(options, given.population, given.model)
        with console.progress_line() as progress:
            line_ups = rank_each(questioned, given.candidates, verifier, progress, given.kinds)
        return line_ups, list(map(summarised, line_ups))

    def report() -> Report:
        line_ups, each = by_ratio()
        particulars = reports.particulars(options)._replace(
            matching=options.writer_rows, history=history
        )
        rankings = Rankings(each=each, map=text_map(line_ups))
        return rank_report.report(rankings, particulars, options.language)

    if method:
        masking, tagger = (
            console.chosen_masking(options),
            console.tagger(options.language, texts_kept=64),
        )
        ranker, found = PublishedRanker(given.candidates, tagger, given.population, training), []
        for text in questioned:
            placed = ranker.rank(text, method, masking)
            history.append(Analysis.of_placed(text, placed, method, masking))
            found.append(_by_method(placed, method, masking))
    else:
        found = list(map(_by_ratio, *by_ratio()))
    reports.write(options, report)
    return found


def _by_ratio(line_up: LineUp, ranking: Ranking) -> Answer:
    """Return the ranking. The keys of a single verdict are the first candidate's."""
    first = line_up.ranked[0]
    record = answers.verdict_record(first.verdict) | {
        "candidates": answers.candidate_records(line_up, ranking),
        "confusion": ranking["among"] and ranking["among"]["confusion"],
        "markers": records.of_markers(ranking["markers"]),
        "warnings": [*warnings_of(first.checks), *filter(None, [ranking["chance"]])],
    }
    return Answer(record, [*answers.ranking_lines(ranking), CAUTION])


def _by_method(placed: Sequence[Placed], method: MethodClass, masking: Masking) -> Answer:
    first = placed[0]
    record = {
        "verdict": first.verdict,
        "score": first.score,
        "log10_lr": None,
        "reason": first.reason,
    }
    settings = {
        "method": method.name,
        "masking": masking.name,
        "k": masking.k if masking.is_distortion else None,
    }
    return Answer(
        record | settings | {"candidates": answers.placed_records(placed), "warnings": []},
        [f"{method.label}, {masking.label}", *answers.placed_lines(placed)],
    )
