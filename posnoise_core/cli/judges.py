"""What `verify` answers with: the built-in likelihood ratio, or a published method."""

import argparse
from collections.abc import Callable
from typing import Any, NamedTuple

from posnoise_core.casework import assessment, checks, ranking, report, verdict
from posnoise_core.casework.assessor import Assessor
from posnoise_core.casework.case_file import CaseFile
from posnoise_core.casework.examiner import Examiner
from posnoise_core.casework.findings import Findings
from posnoise_core.cli import console
from posnoise_core.corpora import files, loading
from posnoise_core.corpora.reference import Reference
from posnoise_core.errors import InputError
from posnoise_core.ratio import model as models
from posnoise_core.ratio import scale
from posnoise_core.verifiers.methods import METHODS, Method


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
    return _built_in(options, Assessor(console.tag, reference, found))


def _built_in(options: argparse.Namespace, assessor: Assessor) -> Judge:
    def judge(saved: CaseFile) -> Answer:
        with console.progress_line() as progress:
            found = assessor.assess(saved.case, progress)
        findings = Findings(found, assessor, saved.candidates)
        if options.report:
            console.write(options.report, report.pdf(saved, findings))
        warnings = checks.warnings(findings.checks)
        warnings += filter(None, [saved.discrepancy(found)])
        record = _record(found) | {"method": assessment.METHOD, "masking": "posnoise", "k": None}
        lines = [f"{found.outcome}: {found.headline}", found.statement]
        if found.comparison:
            lines[0] += f" (likelihood ratio {scale.written(found.log10_lr)}, {scale.NAME})"
            lines += [found.track_record, found.basis, assessment.CAUTION]
        lines += [f"Warning. {warning}" for warning in warnings]
        if ranked := findings.ranking:
            record["candidates"] = [{"name": name, **_record(one)} for name, one in ranked]
            lines.append(ranking.conclusion(ranked))
            lines += [f"  {n}: {one.headline} ({scale.written(one.log10_lr)})" for n, one in ranked]
        return Answer(record | {"warnings": warnings}, lines)

    return judge


def _record(found: assessment.Assessment) -> dict[str, Any]:
    return {
        "verdict": found.outcome,
        "score": found.score,
        "log10_lr": found.log10_lr,
        "reason": found.obstacle,
    }


def _published(options: argparse.Namespace, method: Method, reference: Reference | None) -> Judge:
    for name in ("model", "report", "candidates"):
        if getattr(options, name):
            raise InputError(f"--{name} is for the built-in ratio, not for {method.label}.")
    masking = console.chosen_masking(options)
    if options.reference and not method.needs_reference:
        console.tell(f"--reference has no effect on {method.label}.")
    training = options.train and loading.load_corpus(files.from_path(options.train))
    examiner = Examiner(console.tag, reference, training)
    with console.progress_line() as progress:
        examiner.prepare(method, masking, progress)

    def judge(saved: CaseFile) -> Answer:
        found = examiner.verdict(saved.case, method, masking)
        record = {
            "verdict": found.outcome,
            "score": found.score,
            "log10_lr": None,
            "reason": found.obstacle,
            "method": method.name,
            "masking": masking.name,
            "k": masking.k if masking.is_distortion else None,
            "warnings": [found.note] if found.note else [],
        }
        headline = f"{found.outcome}: {found.headline} ({method.label}, {masking.label})"
        cautions = [] if found.obstacle else [verdict.CAUTION]
        return Answer(record, [headline, found.explanation, *cautions])

    return judge
