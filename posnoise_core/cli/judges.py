"""What `verify` answers with: the built-in likelihood ratio, or a published method."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from posnoise_core.analysis import records
from posnoise_core.analysis.attribute.published import PublishedRanker
from posnoise_core.analysis.findings import THE_KNOWN_WRITER, Findings, rivals_of
from posnoise_core.analysis.text_checks import warnings_of
from posnoise_core.analysis.verify.published import PublishedVerifier
from posnoise_core.analysis.verify.ratio_checks import run_checks
from posnoise_core.analysis.verify.verdict import CAUTION, Verdict
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration import scale
from posnoise_core.cli import console, inputs, reports
from posnoise_core.cli.answers import (
    Answer,
    candidate_records,
    left_out_record,
    placed_lines,
    placed_records,
    ranking_lines,
    verdict_record,
)
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, left_out_of
from posnoise_core.documents.spans import summary
from posnoise_core.documents.writer import Writer
from posnoise_core.errors import InputError
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.registry import PUBLISHED
from posnoise_core.reporting import case_report
from posnoise_core.reporting.blocks import Report
from posnoise_core.stored import models
from posnoise_core.workspace.history import Analysis, extended
from posnoise_core.workspace.saved_case import SavedCase

Judge = Callable[[SavedCase], Answer]


def chosen_method(options: argparse.Namespace) -> MethodClass | None:
    """Return the published method that the options ask for, or None for the built-in ratio."""
    name, is_plain = options.method, options.masking == "posnoise" and not options.train
    if name is None and not is_plain:
        console.tell("the built-in ratio takes no other masking and no --train, so COAV is used.")
        name = options.method = "coav"
    if name not in PUBLISHED:
        if not is_plain:
            raise InputError("The built-in ratio takes no other masking and no --train.")
        console.chosen_masking(options)
        return None
    for option in ("model", "kind", "questioned_kind"):
        if getattr(options, option):
            flag = f"--{option.replace('_', '-')}"
            raise InputError(f"{flag} is for the built-in ratio, not for {PUBLISHED[name].label}.")
    return PUBLISHED[name]


def verifier_for(
    options: argparse.Namespace, population: Population | None, model: bytes | None
) -> Verifier:
    given = None if model is None else models.open_model(str(options.model), model)
    return Verifier(console.tagger(options.language), population, given)


def choose(
    options: argparse.Namespace,
    population: Population | None,
    model: bytes | None,
    training: Corpus | None,
) -> Judge:
    if method := chosen_method(options):
        return _published(options, method, population, training)
    return _built_in(options, verifier_for(options, population, model))


def _built_in(options: argparse.Namespace, verifier: Verifier) -> Judge:
    def judge(given: SavedCase) -> Answer:
        with console.progress_line() as progress:
            findings = Findings.of(given.case, verifier, given.candidates, progress, given.kinds)
        verdict = findings.verdict
        reports.write(
            options, lambda: case_report.report(given, findings, reports.command(options))
        )
        warnings = warnings_of(findings.checks)
        if given.result:
            warnings += filter(None, [given.result.discrepancy(verdict, given.model)])
        record = verdict_record(verdict)
        lines = [verdict.wording, verdict.statement]
        if verdict.comparison:
            lines[0] += f" (likelihood ratio {scale.as_number(verdict.log10_lr)})"
            lines += [verdict.population, verdict.track_record, verdict.basis]
            lines += [CAUTION, scale.SOURCE]
        if given.result:
            record["stored_result"] = given.result._asdict()
            lines.append(given.result.summary)
        lines += _remarks(verdict, warnings)
        if findings.line_up and findings.ranking:
            record["candidates"] = candidate_records(findings.line_up, findings.ranking)
            lines += ranking_lines(findings.ranking)
        if options.json or options.each:
            record["markers"] = records.of_markers(findings.markers)
        return Answer(record | {"warnings": warnings}, lines)

    return judge


def _remarks(verdict: Verdict, warnings: list[str]) -> list[str]:
    counts = left_out_of(verdict.prepared.marked)
    left_out = [f"Left out: {summary(counts)}. 'posnoise read FILE' shows the rest."]
    return [*(left_out if counts else ()), *(f"Warning. {warning}" for warning in warnings)]


def _with_ratio(given: SavedCase, tagger: Tagger, command: str) -> Report:
    """Return a report that rests on the built-in ratio and lists the method beside it."""
    model = models.open_model("The model", given.model) if given.model else None
    verifier = Verifier(tagger, given.population, model)
    return case_report.report(
        given, Findings.of(given.case, verifier, given.candidates, kinds=given.kinds), command
    )


def _published(
    options: argparse.Namespace,
    method: MethodClass,
    population: Population | None,
    training: Corpus | None,
) -> Judge:
    masking = console.chosen_masking(options)
    if training and options.as_is:
        training = replace(training, cases=list(map(inputs.as_it_is, training.cases)))
    tagger = console.tagger(options.language, texts_kept=64)
    verifier = PublishedVerifier(tagger, population, training)
    checker = Verifier(tagger, population)
    with console.progress_line() as progress:
        verifier.fit(method, masking, progress)

    def judge(given: SavedCase) -> Answer:
        with console.progress_line() as progress:
            opinion = verifier.with_ratio(given.case, method, masking, progress)
        checked = checker.verify(given.case, use_population=False)
        warnings = warnings_of(run_checks(checked, of_model=False))
        history = extended(given.history, [Analysis.of_opinion(opinion, checked)])
        with_history = replace(given, history=history)
        reports.write(options, lambda: _with_ratio(with_history, tagger, reports.command(options)))
        record: dict[str, Any] = {
            "verdict": opinion.outcome,
            "score": opinion.score.value,
            "log10_lr": opinion.ratio and opinion.ratio.log10_lr,
            "bounds": opinion.ratio and opinion.ratio.calibrator.bounds(),
            "left_out": left_out_record(checked),
            "reason": opinion.reason,
            "method": method.name,
            "masking": masking.name,
            "k": masking.k if masking.is_distortion else None,
            "warnings": [*opinion.warnings, *warnings],
        }
        lines = []
        if options.candidates:
            own = Author(Writer(THE_KNOWN_WRITER), given.case.known)
            ranker = PublishedRanker(
                [own, *rivals_of(given.case, given.candidates)], tagger, population, training
            )
            placed = ranker.rank(given.case.questioned, method, masking)
            record["candidates"], lines = placed_records(placed), placed_lines(placed)
        headline = f"{opinion.outcome}: {opinion.wording} ({method.label}, {masking.label})"
        cautions = [] if opinion.reason else [opinion.caution]
        return Answer(
            record, [headline, opinion.explanation, *cautions, *_remarks(checked, warnings), *lines]
        )

    return judge
