"""The PDF report. Users' text reaches the template as data, and is never read as markup."""

import json
import re
from datetime import datetime
from importlib.metadata import version

import numpy as np

from posnoise_core.analysis.evidence import Evidence, Habit
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.rank import conclusion
from posnoise_core.analysis.verdict import CAUTION, DIFFERENT, SAME, Comparison, Verdict
from posnoise_core.calibration import scale, trials
from posnoise_core.documents.document import left_out_of
from posnoise_core.languages import Language
from posnoise_core.paths import ASSETS
from posnoise_core.workspace.case_file import CaseFile
from posnoise_core.workspace.stored_result import sha256s

_SHADED_CHARACTERS, _EXAMPLES, _EXAMPLE_CHARACTERS = 12_000, 10, 400
_PACKAGES = ("posnoise-workbench", "spacy", "numpy", "pyppmd")


def pdf(saved: CaseFile, findings: Findings) -> bytes:
    import typst

    data = json.dumps(_breakable(_contents(saved, findings)), ensure_ascii=False)
    inputs = {"report": data.encode("utf-8", "replace").decode()}
    return typst.compile((ASSETS / "report.typ").read_bytes(), sys_inputs=inputs)


def _contents(saved: CaseFile, findings: Findings) -> object:
    verdict, evidence, ranking = findings.verdict, findings.evidence, findings.ranking
    documents, comparison = verdict.prepared.marked, verdict.comparison
    return {
        "title": saved.case.name,
        "date": f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}",
        "notes": saved.notes,
        "items": [
            ["Known" if at else "Questioned", d.name, _words(d.text), _words(d.prose), d.sha256]
            for at, d in enumerate(documents)
        ],
        "left_out": [
            [kind, f"{passages:,}", f"{words:,}"]
            for kind, (passages, words) in left_out_of(documents).items()
        ],
        "propositions": [SAME, DIFFERENT],
        "headline": verdict.wording,
        "statement": verdict.statement,
        "checks": [
            check._asdict()
            | {
                "examples": [text[:_EXAMPLE_CHARACTERS] for text in check.examples[:_EXAMPLES]],
                "more": max(0, len(check.examples) - _EXAMPLES),
            }
            for check in findings.checks
        ],
        "changes": verdict.prepared.changes,
        "ranking": [
            [name, scale.written(own.log10_lr) if own.comparison else "", own.wording]
            for name, own, _ in ranking
        ],
        "ranking_warnings": [
            [one.name, one.verdict.reason or one.flagged]
            for one in ranking
            if one.verdict.reason or one.flagged
        ],
        "ranking_conclusion": conclusion(ranking) if ranking else "",
        "result": comparison and evidence and _result(verdict, comparison, evidence),
        "versions": _versions(saved, findings.verifier.language),
    }


def _words(text: str) -> str:
    return f"{len(text.split()):,}"


def _result(verdict: Verdict, comparison: Comparison, evidence: Evidence) -> object:
    validation = comparison.validation
    shown = np.cumsum([len(text) for text, _ in evidence.shading]) <= _SHADED_CHARACTERS
    ratios, same = validation.log10_lrs, validation.same_author
    steps = scale.step(ratios)
    return {
        "log10_lr": verdict.log10_lr,
        "ratio": scale.written(verdict.log10_lr),
        "scale": scale.NAME,
        "track_record": verdict.track_record,
        "population": verdict.population,
        "basis": verdict.basis,
        "caution": CAUTION,
        "parts": [[name, scale.factor(part)] for name, part in evidence.parts.items()],
        "is_bounded": comparison.ratio.log10 != comparison.ratio.unbounded,
        "shading": evidence.shading[: shown.sum()],
        "is_shortened": not shown.all(),
        "for": list(map(_habit, evidence.for_candidate)),
        "against": list(map(_habit, evidence.against_candidate)),
        "cllr": f"{validation.cllr:.2f}",
        "cllr_min": f"{validation.cllr_min:.2f}",
        "outcomes": [
            [
                scale.wording(ratios[steps == step][0]),
                *(f"{np.mean(steps[side] == step):.1%}" for side in (same, ~same)),
                bool(step == scale.step(verdict.log10_lr)),
            ]
            for step in np.unique(steps)[::-1]
        ],
    }


def _habit(habit: Habit) -> object:
    lines = {line.side: [line.before[-25:], line.match, line.after[:25]] for line in habit.lines}
    return {
        "name": habit.name,
        "rates": [f"{rate:.2f}" for rate in habit.rates],
        "examples": [[side[0], *parts] for side, parts in lines.items()],
    }


def _versions(saved: CaseFile, language: Language) -> list[tuple[str, str]]:
    rows = [(name, version(name)) for name in _PACKAGES]
    rows += [("Tagger", language.tagger_model.label), ("Seed", str(trials.SEED))]
    hashes = sha256s(saved.model, language).items()
    rows += [(f"{part.replace('_', ' ').capitalize()}, SHA-256", sha256) for part, sha256 in hashes]
    return [*rows, ("Reference texts", saved.population.name)] if saved.population else rows


def _breakable(value: object) -> object:
    """A very long word gets places to break, or it would run off the page. Hashes stay whole."""
    if isinstance(value, str):
        is_hash = re.fullmatch(r"[0-9a-f]{64}", value)
        return value if is_hash else re.sub(r"\S{25}(?=\S)", "\\g<0>\u200b", value)
    if isinstance(value, dict):
        return {key: _breakable(item) for key, item in value.items()}
    return list(map(_breakable, value)) if isinstance(value, list | tuple) else value
