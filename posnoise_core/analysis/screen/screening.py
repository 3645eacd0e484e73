"""Was each new submission of a class written by the student who wrote their earlier work?

The class is its own population: a submission is set against every student's earlier work.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from posnoise_core.analysis import inventory
from posnoise_core.analysis.screen import scoring, sharing
from posnoise_core.analysis.screen.examining import examined, examined_rival
from posnoise_core.analysis.screen.result import Row, Screening, warn
from posnoise_core.analysis.screen.students import Remark, students_of
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.calibration.screening import shipped_fit
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.overlap import runs_of
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.intake.writers.table import as_records
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress, between, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

HONEST_FLAGGED = 0.05
"""The share that is promised. The fitted thresholds aim a little below it."""
_FEW = 0.3


class Assignment(NamedTuple):
    """What the examiner can add to a class's files."""

    prompts: Sequence[Document] = ()
    rivals: Sequence[Author] = ()
    """Writers who are no students, such as a chatbot or an essay mill."""


def screen(
    matching: Sequence[Submission],
    tagger: Tagger,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
    model: Model | None = None,
    assignment: Assignment | None = None,
) -> Screening:
    """Return a row for each student, with the passages that the class shares."""
    language, (prompts, rivals) = tagger.language, assignment or Assignment()
    used_model, fit = model or shipped_model(language), shipped_fit(language)
    prompt_runs = runs_of(prompt.text for prompt in prompts)
    samples = {r.name: examined_rival(r, prompt_runs, tagger, used_model.scorer) for r in rivals}
    students = students_of(matching, language, workers, between(progress, 0, 0.2), prompts)
    examine = partial(examined, tagger, model)
    results = in_batches(workers, examine, students, between(progress, 0.2, 0.93), "Masking")
    workers.release()
    progress(0.93, "Comparing")
    proses = {one.row["student"]: one.proses for one in results if one.proses}
    new, earlier = ({name: sides[at] for name, sides in proses.items()} for at in (0, 1))
    shared = list(sharing.shared(new, earlier))
    copies, rows, bounds = sharing.copies(shared, new), [one.row for one in results], fit.bounds
    if usable := [(s, one) for s, one in zip(students, results, strict=True) if one.features]:
        features = {name: one for name, (one, _) in samples.items()}
        copying = {student for group in copies for student in group}
        by_section = [
            scoring.score_class([one for _, one in section], features, copying, used_model, fit)
            for section in scoring.in_sections(usable, scoring.SECTION_STUDENTS)
        ]
        bounds = max(by_section)
        scoring.name_odd_texts(usable, used_model.scorer, fit)
    for student, one in usable if len(usable) == 1 else ():
        verdict = Verifier(tagger, model=model).verify(student.case)
        scoring.score_as_case(one.row, student, verdict, HONEST_FLAGGED)
    recurring = sharing.recurring({student.label: student.new for student in students})
    _note_sharing(
        rows, shared, [one for one in recurring if not runs_of([one["passage"]]) & prompt_runs]
    )
    return Screening(
        rows=sorted(
            rows, key=lambda r: (not r["flagged"], np.inf if r["score"] is None else r["score"])
        ),
        is_own_population=len(usable) > 1,
        bounds=bounds,
        copies=copies,
        rivals={name: entries for name, (_, entries) in samples.items()},
        prompts=[inventory.entry(prompt, 0) for prompt in prompts],
        shared=shared,
        recurring=recurring,
        matching=as_records([one.row for one in matching]),
    )


def _note_sharing(
    rows: Sequence[Row], shared: Sequence[sharing.Shared], recurring: Sequence[sharing.Recurring]
) -> None:
    by_student = {row["student"]: row for row in rows}
    for one in shared:
        if one["classmate"] not in (sharers := by_student[one["student"]]["shares_with"]):
            sharers.append(one["classmate"])
    for prompt in recurring:
        holders = len(prompt["students"])
        doubt = f"Left out as a prompt, but only {holders} submissions have it, so it may be copied"
        for student in prompt["students"] if 1 < holders < _FEW * len(rows) else ():
            warn(
                by_student[student], [Remark(f"{doubt}: “{prompt['passage'][:200]}”", f"{doubt}.")]
            )
