"""What `verify` answers with: the built-in likelihood ratio, or a published method."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from posnoise_core.analysis import checks, rank, second_opinion, verdict
from posnoise_core.analysis.examiner import Examiner
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify import Assessor
from posnoise_core.calibration import model as models
from posnoise_core.calibration import scale
from posnoise_core.cli import console, inputs
from posnoise_core.corpora import loading
from posnoise_core.corpora.population import Reference
from posnoise_core.documents.document import left_out_of
from posnoise_core.documents.spans import summary
from posnoise_core.errors import InputError
from posnoise_core.methods.registry import METHODS, Method
from posnoise_core.outputs import write_files
from posnoise_core.reporting import report
from posnoise_core.workspace.case_file import CaseFile


class Answer(NamedTuple):
    record: dict[str, Any]
    lines: list[str]


Judge = Callable[[CaseFile], Answer]


def choose(options: argparse.Namespace, reference: Reference | None, model: bytes | None) -> Judge:
    name, is_plain = options.method, options.masking == "posnoise" and not options.train
    if name is None and not is_plain:
        console.tell("the built-in ratio takes no other masking and no --train, so COAV is used.")
        name = "coav"
    if name in METHODS:
        return _published(options, METHODS[name], reference)
    if not is_plain:
        raise InputError("The built-in ratio takes no other masking and no --train.")
    console.chosen_masking(options)
    found = None if model is None else models.from_bytes(str(options.model), model)
    return _built_in(options, Assessor(console.tagger(options.language), reference, found))


def _built_in(options: argparse.Namespace, assessor: Assessor) -> Judge:
    def judge(saved: CaseFile) -> Answer:
        with console.progress_line() as progress:
            found = assessor.assess(saved.case, progress)
        findings = Findings(found, assessor, saved.candidates)
        if options.report:
            write_files({options.report: report.pdf(saved, findings)})
        warnings = checks.warnings(findings.checks)
        warnings += filter(None, [saved.discrepancy(found)])
        record = _record(found) | {"method": verdict.METHOD, "masking": "posnoise", "k": None}
        lines = [f"{found.outcome}: {found.headline}", found.statement]
        if found.comparison:
            lines[0] += f" (likelihood ratio {scale.written(found.log10_lr)}, {scale.NAME})"
            lines += [found.track_record, found.basis, verdict.CAUTION]
        lines += _remarks(found, warnings)
        if ranked := findings.ranking:
            record["candidates"] = [
                {"name": name, **_record(one), "warnings": checks.warnings(own)}
                for name, one, own in ranked
            ]
            lines.append(rank.conclusion(ranked))
            lines += map(_ranked_line, ranked)
        return Answer(record | {"warnings": warnings}, lines)

    return judge


def _record(found: verdict.Assessment) -> dict[str, Any]:
    return {
        "verdict": found.outcome,
        "score": found.score,
        "log10_lr": found.log10_lr,
        "reason": found.obstacle,
        "left_out": _left_out(found),
    }


def _left_out(found: verdict.Assessment) -> dict[str, dict[str, int]]:
    counts = left_out_of(found.prepared.documents)
    return {kind: tally._asdict() for kind, tally in counts.items()}


def _remarks(found: verdict.Assessment, warnings: list[str]) -> list[str]:
    counts = left_out_of(found.prepared.documents)
    left_out = [f"Left out: {summary(counts)}. 'posnoise read FILE' shows the rest."] * bool(counts)
    return [*left_out, *(f"Warning. {warning}" for warning in warnings)]


def _ranked_line(one: rank.Ranked) -> str:
    found = one.assessment
    detail = found.obstacle or scale.written(found.log10_lr)
    return f"  {one.name}: {found.headline} ({detail})" + f". Warnings: {one.flagged}" * bool(
        one.flagged
    )


def _published(options: argparse.Namespace, method: Method, reference: Reference | None) -> Judge:
    for name in ("model", "report", "candidates"):
        if getattr(options, name):
            raise InputError(f"--{name} is for the built-in ratio, not for {method.label}.")
    masking = console.chosen_masking(options)
    if options.reference and not method.needs_reference:
        console.tell(f"--reference has no effect on {method.label}.")
    training = options.train and loading.load_corpus(inputs.corpus(options.train))
    if training and options.as_is:
        training = replace(training, cases=list(map(inputs.as_it_is, training.cases)))
    tagger = console.tagger(options.language, texts_kept=64)
    examiner, assessor = Examiner(tagger, reference, training), Assessor(tagger)
    with console.progress_line() as progress:
        examiner.prepare(method, masking, progress)

    def judge(saved: CaseFile) -> Answer:
        found = examiner.verdict(saved.case, method, masking)
        checked = assessor.assess(saved.case)
        warnings = checks.warnings(checks.text_checks(checked, options.language))
        record = {
            "verdict": found.outcome,
            "score": found.score,
            "log10_lr": None,
            "left_out": _left_out(checked),
            "reason": found.obstacle,
            "method": method.name,
            "masking": masking.name,
            "k": masking.k if masking.is_distortion else None,
            "warnings": [*filter(None, [found.note]), *warnings],
        }
        headline = f"{found.outcome}: {found.headline} ({method.label}, {masking.label})"
        cautions = [] if found.obstacle else [second_opinion.CAUTION]
        return Answer(
            record, [headline, found.explanation, *cautions, *_remarks(checked, warnings)]
        )

    return judge
