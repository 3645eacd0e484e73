"""What `verify` answers with: the built-in likelihood ratio, or a published method."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from posnoise_core.analysis import records
from posnoise_core.analysis.attribute.ranking import Ranked, Ranking, rank, summarised
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.text_checks import warnings_of
from posnoise_core.analysis.verify.published import PublishedVerifier
from posnoise_core.analysis.verify.ratio_checks import run_checks
from posnoise_core.analysis.verify.verdict import CAUTION, Verdict
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration import scale
from posnoise_core.cli import console, inputs, reports
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import left_out_of
from posnoise_core.documents.spans import summary
from posnoise_core.errors import InputError
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import BuiltIn
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.registry import PUBLISHED
from posnoise_core.reporting import case_report, rank_report
from posnoise_core.reporting.blocks import Report
from posnoise_core.stored import models
from posnoise_core.workspace.history import Analysis, extended
from posnoise_core.workspace.saved_case import SavedCase


class Answer(NamedTuple):
    record: dict[str, Any]
    lines: list[str]


Judge = Callable[[SavedCase], Answer]


def choose(
    options: argparse.Namespace,
    population: Population | None,
    model: bytes | None,
    training: Corpus | None,
) -> Judge:
    name, is_plain = options.method, options.masking == "posnoise" and not options.train
    if name is None and not is_plain:
        console.tell("the built-in ratio takes no other masking and no --train, so COAV is used.")
        name = "coav"
    if name in PUBLISHED:
        return _published(options, PUBLISHED[name], population, training)
    if not is_plain:
        raise InputError("The built-in ratio takes no other masking and no --train.")
    console.chosen_masking(options)
    given = None if model is None else models.open_model(str(options.model), model)
    return _built_in(options, Verifier(console.tagger(options.language), population, given))


def _built_in(options: argparse.Namespace, verifier: Verifier) -> Judge:
    def judge(given: SavedCase) -> Answer:
        if not given.case.known:
            return _ranked_alone(options, given, verifier)
        with console.progress_line() as progress:
            findings = Findings.of(given.case, verifier, given.candidates, progress, given.kinds)
        verdict = findings.verdict
        reports.write(
            options, lambda: case_report.report(given, findings, reports.command(options))
        )
        warnings = warnings_of(findings.checks)
        if given.result:
            warnings += filter(None, [given.result.discrepancy(verdict, given.model)])
        record = _record(verdict)
        lines = [verdict.wording, verdict.statement]
        if verdict.comparison:
            lines[0] += f" (likelihood ratio {scale.written(verdict.log10_lr)})"
            lines += [verdict.population, verdict.track_record, verdict.basis]
            lines += [CAUTION, scale.SOURCE]
        if given.result:
            record["stored_result"] = given.result._asdict()
            lines.append(given.result.summary)
        lines += _remarks(verdict, warnings)
        if ranked := findings.ranking:
            ranking = summarised(ranked)
            record["candidates"] = _candidate_records(ranked, ranking)
            lines += _ranking_lines(ranking)
        return Answer(record | {"warnings": warnings}, lines)

    return judge


def _record(verdict: Verdict) -> dict[str, Any]:
    record: dict[str, Any] = {
        "verdict": verdict.outcome,
        "score": verdict.pan_score,
        "log10_lr": verdict.log10_lr,
        "wording": verdict.wording,
        "reason": verdict.reason,
        "left_out": _left_out(verdict),
        "language": verdict.language.code,
    }
    if comparison := verdict.comparison:
        record["bounds"], record["interval"] = comparison.ratio.bounds, comparison.ratio.interval
        record["misleading"] = {
            name: {"count": rate.misled, "cases": rate.cases, "interval": rate.interval}
            for name, rate in comparison.validation.misleading()._asdict().items()
        }
        record["population"], record["kinds"] = verdict.population, verdict.kinds
    return record | {"method": BuiltIn.name, "masking": "posnoise", "k": None}


def _left_out(verdict: Verdict) -> dict[str, dict[str, int]]:
    counts = left_out_of(verdict.prepared.marked)
    return {kind: tally._asdict() for kind, tally in counts.items()}


def _remarks(verdict: Verdict, warnings: list[str]) -> list[str]:
    counts = left_out_of(verdict.prepared.marked)
    left_out = [f"Left out: {summary(counts)}. 'posnoise read FILE' shows the rest."]
    return [*(left_out if counts else ()), *(f"Warning. {warning}" for warning in warnings)]


def _ranked_alone(options: argparse.Namespace, given: SavedCase, verifier: Verifier) -> Answer:
    """Return the ranking. Without known texts, the other keys are the first candidate's."""
    with console.progress_line() as progress:
        ranked = rank(given.case.questioned, given.candidates, verifier, progress, given.kinds)
    ranking, first = summarised(ranked), ranked[0]
    particulars = reports.particulars(options)._replace(matching=options.writer_rows)
    reports.write(options, lambda: rank_report.report(ranking, particulars, verifier.language))
    record = _record(first.verdict) | {"candidates": _candidate_records(ranked, ranking)}
    warnings = [*warnings_of(first.checks), *filter(None, [ranking["chance"]])]
    return Answer(record | {"warnings": warnings}, [*_ranking_lines(ranking), CAUTION])


def _candidate_records(ranked: Sequence[Ranked], ranking: Ranking) -> list[dict[str, Any]]:
    rows = records.of_ranking(ranking)
    return [
        row | {"left_out": _left_out(one.verdict)} for row, one in zip(rows, ranked, strict=True)
    ]


def _ranking_lines(ranking: Ranking) -> list[str]:
    remarks = (f"{name}: {remark}" for name, remark in rank_report.remarks(ranking))
    table = reports.lines_of(rank_report.table(ranking))
    return list(filter(None, [ranking["conclusion"], ranking["chance"], *table, *remarks]))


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
    for name in ("model", "candidates", "kind", "questioned_kind"):
        if getattr(options, name):
            flag = f"--{name.replace('_', '-')}"
            raise InputError(f"{flag} is for the built-in ratio, not for {method.label}.")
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
        record = {
            "verdict": opinion.outcome,
            "score": opinion.score.value,
            "log10_lr": opinion.ratio and opinion.ratio.log10_lr,
            "bounds": opinion.ratio and opinion.ratio.calibrator.bounds(),
            "left_out": _left_out(checked),
            "reason": opinion.reason,
            "method": method.name,
            "masking": masking.name,
            "k": masking.k if masking.is_distortion else None,
            "warnings": [*opinion.warnings, *warnings],
        }
        headline = f"{opinion.outcome}: {opinion.wording} ({method.label}, {masking.label})"
        cautions = [] if opinion.reason else [opinion.caution]
        return Answer(
            record, [headline, opinion.explanation, *cautions, *_remarks(checked, warnings)]
        )

    return judge
