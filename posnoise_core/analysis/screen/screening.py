"""Was each new submission of a class written by the student who wrote their earlier work?

The class is its own population: a submission is set against every student's earlier work.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from statistics import NormalDist
from typing import NamedTuple, TypedDict

import numpy as np

from posnoise_core.analysis import inventory
from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.preparation import prepare
from posnoise_core.analysis.screen import sharing
from posnoise_core.analysis.screen.students import Remark, Student, students_of
from posnoise_core.analysis.text_checks import text_checks, warnings_of
from posnoise_core.analysis.verify.ratio_checks import model_checks
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.collections import (
    LEAST_MEMBERS,
    screen_terms,
    shipped_fits,
    standings,
)
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.documents.document import Author
from posnoise_core.documents.writer import Writer
from posnoise_core.errors import CannotAssessError, InputError, isolating
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.intake.writers.table import as_records
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import BuiltIn, Scorer, TextFeatures
from posnoise_core.methods.contract import UNKNOWN_KIND
from posnoise_core.progress import Progress, between, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

HONEST_FLAGGED, _FEW = 0.05, 0.3
# Below this median standing, the class's own students fit no better than strangers do by chance.
_LEAST_USUAL_STANDING = 0.6
_CLASSMATE_BY_CHANCE, _CLASSMATES_LEAD = 0.05, 1.0
_TELLS_NOTHING = (
    "In this class the submissions fit their own students hardly better than their classmates. "
    "Check the matching, and that the earlier work is of the same kind."
)


class Row(TypedDict):
    author: str
    file: str | None
    log10_lr: float | None
    score: float | None
    flagged: bool
    reason: str | None
    student: str
    threshold: float | None
    fits_better: str | None
    shares_with: list[str]
    warnings: list[str]
    own_reason: str | None
    own_remarks: list[str]
    """The reason and the warnings as the student may see them."""
    new: list[Entry]
    earlier: list[Entry]


class Screening(TypedDict):
    rows: list[Row]
    """The lowest score first, and those who cannot be assessed last."""
    is_own_population: bool
    shared: list[sharing.Shared]
    recurring: list[sharing.Recurring]
    matching: list[dict[str, str]]


class _Examined(NamedTuple):
    row: Row
    proses: tuple[str, str] | None = None
    """Both are of the new and the earlier side."""
    features: tuple[TextFeatures, TextFeatures] | None = None


def screen(
    matching: Sequence[Submission],
    tagger: Tagger,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
    model: Model | None = None,
) -> Screening:
    """Return a row for each student, with the passages that the class shares."""
    students = students_of(matching, tagger.language, workers, between(progress, 0, 0.2))
    examine = partial(_examined, tagger, model)
    examined = in_batches(workers, examine, students, between(progress, 0.2, 0.93), "Masking")
    usable = [(s, one) for s, one in zip(students, examined, strict=True) if one.features]
    progress(0.93, "Comparing")
    if is_own_population := len(usable) >= LEAST_MEMBERS:
        _score_within_class(
            [one for _, one in usable], (model or shipped_model(tagger.language)).scorer
        )
    else:
        verifier = Verifier(tagger, model=model)
        writers = [Author(Writer(student.label), student.case.known) for student, _ in usable]
        for (student, one), own in zip(usable, writers, strict=True):
            others = [writer for writer in writers if writer is not own]
            _score_as_case(one.row, student, verifier.verify(student.case, rivals=others))
    proses = {one.row["student"]: one.proses for one in examined if one.proses}
    new, earlier = ({name: sides[at] for name, sides in proses.items()} for at in (0, 1))
    shared, rows = list(sharing.shared(new, earlier)), [one.row for one in examined]
    recurring = sharing.recurring({student.label: student.new for student in students})
    of_few = [one for one in recurring if 1 < len(one["students"]) < _FEW * len(students)]
    for row in rows:
        for prompt in (one for one in of_few if row["student"] in one["students"]):
            doubt = (
                f"Left out as a prompt, although only {len(prompt['students'])} submissions have "
                "it, so it may be copied"
            )
            _warn(row, [Remark(f"{doubt}: “{prompt['passage'][:200]}”", f"{doubt}.")])
        classmates = (one["classmate"] for one in shared if one["student"] == row["student"])
        row["shares_with"] = list(dict.fromkeys(classmates))
    return Screening(
        rows=sorted(rows, key=lambda row: np.inf if row["score"] is None else row["score"]),
        is_own_population=is_own_population,
        shared=shared,
        recurring=recurring,
        matching=as_records([one.row for one in matching]),
    )


def _examined(tagger: Tagger, model: Model | None, student: Student) -> _Examined:
    row = Row(
        author=student.name,
        file=next(iter(student.files), None),
        log10_lr=None,
        score=None,
        flagged=False,
        reason=None,
        student=student.label,
        threshold=None,
        fits_better=None,
        shares_with=[],
        warnings=[],
        own_reason=None,
        own_remarks=[],
        new=_with_paths(student, (inventory.entry(text, 0) for text in student.new)),
        earlier=_with_paths(student, (inventory.entry(text, 0) for text in student.earlier)),
    )
    if student.reason:
        row["reason"], row["own_reason"] = student.reason
        new, earlier = (" ".join(d.prose for d in side) for side in (student.new, student.earlier))
        return _Examined(row, (new, earlier))
    _warn(row, student.faults)
    proses, scorer = None, (model or shipped_model(tagger.language)).scorer
    try:
        with isolating(student.new[0].name):
            prepared = prepare(student.case, tagger.language)
            proses = prepared.prose.questioned.text, " ".join(d.text for d in prepared.prose.known)
            profiles = BuiltIn.profiles(Admission(tagger).case(prepared, BuiltIn.least_words))
            features = (
                scorer.represent(profiles.questioned, is_known=False),
                scorer.represent(profiles.known, is_known=True),
            )
            _warn(row, map(student.remark, warnings_of(text_checks(prepared, tagger.language))))
    except (CannotAssessError, InputError) as reason:
        row["reason"], row["own_reason"] = student.remark(str(reason))
        return _Examined(row, proses)
    entries = _with_paths(student, inventory.entries_of(prepared))
    row["new"], row["earlier"] = entries[:1], entries[1:]
    if len(student.new) > 1:
        names = "; ".join(document.name for document in student.new)
        _warn(row, [student.remark(f"Read as one submission: {names}.")])
    return _Examined(row, proses, features)


def _warn(row: Row, remarks: Iterable[Remark]) -> None:
    for for_examiner, for_student in remarks:
        row["warnings"].append(for_examiner)
        row["own_remarks"] += [for_student] if for_student else []


def _with_paths(student: Student, entries: Iterable[Entry]) -> list[Entry]:
    named = list(entries)
    for entry in named:
        entry["name"] = student.with_paths(entry["name"])
        entry["parts"] = [(student.with_paths(name), sha256) for name, sha256 in entry["parts"]]
    return named


def _score_within_class(examined: Sequence[_Examined], scorer: Scorer) -> None:
    fit = shipped_fits().screen
    new, earlier = ([one.features[at] for one in examined if one.features] for at in (0, 1))
    fits = standings(new, earlier, scorer)
    if np.median(own := np.diag(fits)) < _LEAST_USUAL_STANDING:
        for one in examined:
            one.row["reason"] = one.row["own_reason"] = _TELLS_NOTHING
        return
    scores = screen_terms(own) @ fit.term_weights
    # The best of many strangers is high by chance.
    least = NormalDist().inv_cdf(1 - _CLASSMATE_BY_CHANCE / (len(examined) - 1))
    for at, (row, _, _) in enumerate(examined):
        if fits[at].max() > max(least, own[at] + _CLASSMATES_LEAD):
            row["fits_better"] = examined[int(fits[at].argmax())].row["student"]
        _decide(row, scores[at], scores[at].clip(*fit.bounds), fit.threshold)


def _score_as_case(row: Row, student: Student, verdict: Verdict) -> None:
    """Flag below what the lowest few true authors got, in validation cases like this one."""
    if not (comparison := verdict.comparison):
        row["reason"], row["own_reason"] = student.remark(verdict.reason or "")
        return
    _warn(row, map(student.remark, warnings_of(model_checks(verdict, comparison))))
    like = comparison.calibrator.validation.near(comparison.circumstances)
    if comparison.circumstances.stratum == UNKNOWN_KIND:
        like = like.worst_genres(same_author=True)
    threshold = min(0, np.quantile(like.log10_lrs[like.same_author], HONEST_FLAGGED))
    _decide(row, comparison.ratio.unbounded, comparison.ratio.log10, threshold)


def _decide(row: Row, score: float, log10_lr: float, threshold: float) -> None:
    row["score"], row["log10_lr"] = float(score), float(log10_lr)
    row["threshold"], row["flagged"] = float(threshold), bool(score < threshold)
