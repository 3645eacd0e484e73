"""What `verify` answers with: the built-in likelihood ratio, or a published method."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from posnoise_core.analysis import checks, rank, second_opinion
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verdict import CAUTION, Comparison, Verdict
from posnoise_core.analysis.verify import Verifier
from posnoise_core.calibration import model_file, scale
from posnoise_core.cli import console, inputs
from posnoise_core.corpora import loading
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import left_out_of
from posnoise_core.documents.spans import summary
from posnoise_core.errors import InputError
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.registry import PUBLISHED
from posnoise_core.outputs import write_files
from posnoise_core.reporting import report
from posnoise_core.workspace.case_file import CaseFile


class Answer(NamedTuple):
    record: dict[str, Any]
    lines: list[str]


Judge = Callable[[CaseFile], Answer]


def choose(
    options: argparse.Namespace, population: Population | None, model: bytes | None
) -> Judge:
    name, is_plain = options.method, options.masking == "posnoise" and not options.train
    if name is None and not is_plain:
        console.tell("the built-in ratio takes no other masking and no --train, so COAV is used.")
        name = "coav"
    if name in PUBLISHED:
        return _published(options, PUBLISHED[name], population)
    if not is_plain:
        raise InputError("The built-in ratio takes no other masking and no --train.")
    console.chosen_masking(options)
    given = None if model is None else model_file.from_bytes(str(options.model), model)
    return _built_in(options, Verifier(console.tagger(options.language), population, given))


def _built_in(options: argparse.Namespace, verifier: Verifier) -> Judge:
    def judge(given: CaseFile) -> Answer:
        with console.progress_line() as progress:
            verdict = verifier.verify(given.case, progress)
        findings = Findings(verdict, verifier, given.candidates)
        if options.report:
            write_files({options.report: report.pdf(given, findings)})
        warnings = checks.warnings(findings.checks)
        if given.result:
            warnings += filter(None, [given.result.discrepancy(verdict, given.model)])
        record = _record(verdict) | {"method": BuiltIn.name, "masking": "posnoise", "k": None}
        lines = [verdict.wording, verdict.statement]
        if verdict.comparison:
            lines[0] += f" (likelihood ratio {scale.written(verdict.log10_lr)}, {scale.NAME})"
            lines += [verdict.population, verdict.track_record, verdict.basis, CAUTION]
            record |= _reliability(verdict.comparison) | {"population": verdict.population}
        if given.result:
            record["stored_result"] = given.result._asdict()
            lines.append(given.result.summary)
        lines += _remarks(verdict, warnings)
        if ranked := findings.ranking:
            record["candidates"] = [
                {"name": name, **_record(one), "warnings": checks.warnings(own)}
                for name, one, own in ranked
            ]
            lines.append(rank.conclusion(ranked))
            lines += map(_ranked_line, ranked)
        return Answer(record | {"warnings": warnings}, lines)

    return judge


def _record(verdict: Verdict) -> dict[str, Any]:
    return {
        "verdict": verdict.outcome,
        "score": verdict.pan_score,
        "log10_lr": verdict.log10_lr,
        "wording": verdict.wording,
        "reason": verdict.reason,
        "left_out": _left_out(verdict),
    }


def _reliability(comparison: Comparison) -> dict[str, Any]:
    rates = comparison.validation.misleading()._asdict().items()
    return {
        "bounds": comparison.ratio.bounds,
        "interval": comparison.ratio.interval,
        "misleading": {
            name: {"count": rate.misled, "cases": rate.cases, "interval": rate.interval}
            for name, rate in rates
        },
    }


def _left_out(verdict: Verdict) -> dict[str, dict[str, int]]:
    counts = left_out_of(verdict.prepared.marked)
    return {kind: tally._asdict() for kind, tally in counts.items()}


def _remarks(verdict: Verdict, warnings: list[str]) -> list[str]:
    counts = left_out_of(verdict.prepared.marked)
    left_out = [f"Left out: {summary(counts)}. 'posnoise read FILE' shows the rest."] * bool(counts)
    return [*left_out, *(f"Warning. {warning}" for warning in warnings)]


def _ranked_line(one: rank.Ranked) -> str:
    verdict = one.verdict
    detail = verdict.reason or scale.written(verdict.log10_lr)
    return f"  {one.name}: {verdict.wording} ({detail})" + f". Warnings: {one.flagged}" * bool(
        one.flagged
    )


def _published(
    options: argparse.Namespace, method: MethodClass, population: Population | None
) -> Judge:
    for name in ("model", "report", "candidates"):
        if getattr(options, name):
            raise InputError(f"--{name} is for the built-in ratio, not for {method.label}.")
    masking = console.chosen_masking(options)
    if options.reference and not method.needs_population:
        console.tell(f"--reference has no effect on {method.label}.")
    training = options.train and loading.load_corpus(inputs.corpus(options.train))
    if training and options.as_is:
        training = replace(training, cases=list(map(inputs.as_it_is, training.cases)))
    tagger = console.tagger(options.language, texts_kept=64)
    verifier = Verifier(tagger, population, training=training)
    with console.progress_line() as progress:
        verifier.fit(method, masking, progress)

    def judge(given: CaseFile) -> Answer:
        opinion = verifier.second_opinion(given.case, method, masking)
        checked = verifier.verify(given.case, calibrate=False)
        warnings = checks.warnings(checks.text_checks(checked))
        record = {
            "verdict": opinion.outcome,
            "score": opinion.score.value,
            "log10_lr": None,
            "left_out": _left_out(checked),
            "reason": opinion.reason,
            "method": method.name,
            "masking": masking.name,
            "k": masking.k if masking.is_distortion else None,
            "warnings": [*filter(None, [opinion.score.note]), *warnings],
        }
        headline = f"{opinion.outcome}: {opinion.wording} ({method.label}, {masking.label})"
        cautions = [] if opinion.reason else [second_opinion.CAUTION]
        return Answer(
            record, [headline, opinion.explanation, *cautions, *_remarks(checked, warnings)]
        )

    return judge
