"""The way between an open case and a case file, and the edits that two tabs can both make."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from posnoise_core.corpora.case import Case
from posnoise_core.corpora.examples import example_texts
from posnoise_core.corpora.population import Population
from posnoise_core.methods.built_in import NamedKinds
from posnoise_core.workspace import corrections
from posnoise_core.workspace.corrections import StoredCorrection
from posnoise_core.workspace.saved_case import KIND_SETTINGS, SavedCase
from posnoise_core.workspace.stored_result import StoredResult
from posnoise_core.workspace.upload import Upload, new_id
from posnoise_core.workspace.workspace import (
    Workspace,
    fingerprint,
    what_is_compared,
)

POPULATION, MODEL, CANDIDATES, TRAINING = "population", "model", "candidates", "training"
_NO_KINDS = dict.fromkeys(KIND_SETTINGS)
_BOTH_VERSIONS = "{theirs}\n\n[Written in another tab at the same time:]\n{ours}"

Edit = Callable[[Workspace, str, Any, Any], None]
"""Takes a case's id, what a tab showed of it, and what the user made of that."""


def text_ids(workspace: Workspace, case_id: str) -> tuple[str | None, list[str]]:
    """Return the ids of the questioned and the known texts, without removed ones."""
    case, texts = workspace.case(case_id), workspace.all_texts
    return case.questioned if case.questioned in texts else None, [
        t for t in case.known if t in texts
    ]


def removed_known(workspace: Workspace, case_id: str) -> list[str]:
    """Return the names of the known texts that were removed and can be restored."""
    lost = (at for at in workspace.case(case_id).known if at in workspace.removed)
    return [workspace.texts[text_id].name for text_id in lost]


def as_file(
    workspace: Workspace, case_id: str, settings: Mapping[str, str | int] | None = None
) -> SavedCase | None:
    """Return the case for saving, or None until it has a questioned and a known text."""
    case, texts = workspace.case(case_id), workspace.all_texts
    questioned, known = text_ids(workspace, case_id)
    if not (questioned and known):
        return None
    population, model, candidates, training = (
        workspace.upload(case.slot(part)) for part in (POPULATION, MODEL, CANDIDATES, TRAINING)
    )
    history = workspace.record.analyses(case_id)
    return SavedCase(
        Case(texts[questioned], tuple(texts[text_id] for text_id in known), case.title),
        case.notes,
        population.authors if population else None,
        model.files[0][1] if model else None,
        candidates.authors.authors if candidates and candidates.authors else (),
        settings or {},
        examiner=case.examiner,
        history=tuple(a for a in history if a.questioned_sha256 == texts[questioned].sha256),
        training=training.files if training else (),
        training_matching=corrections.by_file(workspace, case.slot(TRAINING) + corrections.SUFFIX),
    ).with_kinds(NamedKinds(case.questioned_kind, case.known_kind))


def open_file(workspace: Workspace, name: str, saved: SavedCase) -> str:
    """Add a saved case to the open ones, and return its id."""
    case = workspace.case(new_id())
    if saved.population:
        workspace.uploads[case.slot(POPULATION)] = Upload(
            saved.population.name, (), saved.population
        )
    if saved.model:
        workspace.uploads[case.slot(MODEL)] = Upload(f"The model in {name}", ((name, saved.model),))
    if saved.candidates:
        candidates = Population(f"The candidates in {name}", saved.candidates)
        workspace.uploads[case.slot(CANDIDATES)] = Upload(
            candidates.name, (), candidates, are_candidates=True
        )
    if saved.training:
        workspace.uploads[case.slot(TRAINING)] = Upload(f"The corpus in {name}", saved.training)
    if saved.training_matching:
        stored = {file: StoredCorrection(one) for file, one in saved.training_matching.items()}
        corrections.add(workspace, case.slot(TRAINING) + corrections.SUFFIX, stored)
    workspace.note_analyses(case.id, saved.history)
    questioned, *known = map(workspace.add_text, saved.case.documents)
    workspace.change_case(
        case.id,
        questioned=questioned,
        known=tuple(dict.fromkeys(known)),
        title=saved.case.name,
        notes=saved.notes,
        examiner=saved.examiner,
        questioned_kind=saved.kinds.questioned,
        known_kind=saved.kinds.known,
    )
    store_result(workspace, case.id, saved.result, inputs_fingerprint(workspace, case.id))
    return case.id


def open_example(workspace: Workspace, example: Case) -> str:
    """Open an example in place of any untouched one, and return its case's id."""
    untouched = (
        case_id for case_id in workspace.open_cases if not has_own_work(workspace, case_id)
    )
    case_id = next((at for at in untouched if is_example(workspace, at)), new_id())
    known = tuple(document.name for document in example.known)
    workspace.change_case(case_id, questioned=example.questioned.name, known=known, **_NO_KINDS)
    return case_id


def is_example(workspace: Workspace, case_id: str) -> bool:
    case = workspace.case(case_id)
    chosen = [text_id for text_id in (case.questioned, *case.known) if text_id]
    return bool(chosen) and all(text_id in example_texts() for text_id in chosen)


def has_own_work(workspace: Workspace, case_id: str) -> bool:
    case = workspace.case(case_id)
    has_own_text = any(text_id in workspace.texts for text_id in (case.questioned, *case.known))
    return bool(
        has_own_text or case.title or case.notes or case.examiner or workspace.uploads_of(case_id)
    )


def for_own_texts(workspace: Workspace, case_id: str) -> str:
    """Return the id of the case that a newly added text goes into.

    The user's text must never be compared with an example's texts, or get an example's notes.
    """
    if is_example(workspace, case_id) and has_own_work(workspace, case_id):
        return new_id()
    if is_example(workspace, case_id):
        workspace.change_case(case_id, **_NO_KINDS)
    case, own = workspace.case(case_id), workspace.texts
    questioned = case.questioned if case.questioned in own else None
    workspace.change_case(
        case_id, questioned=questioned, known=tuple(t for t in case.known if t in own)
    )
    return case_id


def question(workspace: Workspace, case_id: str, before: str | None, after: str | None) -> None:
    workspace.change_case(case_id, questioned=after)


def change_known(
    workspace: Workspace, case_id: str, before: Sequence[str], after: Sequence[str]
) -> None:
    """Apply only the difference to the known texts, so that another tab's additions stay."""
    kept = [t for t in workspace.case(case_id).known if t in after or t not in before]
    added = [text_id for text_id in after if text_id not in before]
    workspace.change_case(case_id, known=tuple(dict.fromkeys([*kept, *added])))


def replace_text(workspace: Workspace, case_id: str, old: str, new: str) -> None:
    case = workspace.case(case_id)
    if old != new and old in (case.questioned, *case.known):
        questioned = new if case.questioned == old else case.questioned
        known = dict.fromkeys(new if text_id == old else text_id for text_id in case.known)
        workspace.change_case(case_id, questioned=questioned, known=tuple(known))


def write_notes(workspace: Workspace, case_id: str, before: str, after: str) -> None:
    """Store the notes. If another tab has changed them since `before`, keep both versions."""
    if (current := workspace.case(case_id).notes) not in (before, after, ""):
        after = _BOTH_VERSIONS.format(theirs=current, ours=after) if after else current
    workspace.change_case(case_id, notes=after)


def write_title(workspace: Workspace, case_id: str, before: str, after: str) -> None:
    if (current := workspace.case(case_id).title) not in (before, after, ""):
        after = f"{current} / {after}" if after else current
    workspace.change_case(case_id, title=after)


def write_examiner(workspace: Workspace, case_id: str, before: str, after: str) -> None:
    workspace.change_case(case_id, examiner=after)


def name_kind(workspace: Workspace, case_id: str, setting: str, kind: str | None) -> None:
    """Store the user's word on one side's kind. `setting` is one of `KIND_SETTINGS`."""
    workspace.change_case(case_id, **{setting: kind})


def inputs_fingerprint(workspace: Workspace, case_id: str) -> str:
    """Hash all that the user gave and that decides the ratio. A result names its language."""
    case, texts = workspace.case(case_id), workspace.all_texts
    questioned, known = text_ids(workspace, case_id)
    documents = (texts[text_id] for text_id in (questioned, *known) if text_id)
    uploads = (workspace.upload(case.slot(part)) for part in (POPULATION, MODEL, CANDIDATES))
    return fingerprint(
        bool(questioned),
        list(map(what_is_compared, documents)),
        [upload and upload.id for upload in uploads],
        (case.questioned_kind, case.known_kind),
    )


def store_result(
    workspace: Workspace, case_id: str, result: StoredResult | None, inputs: str
) -> None:
    workspace.change_case(case_id, stored_result=result, stored_fingerprint=inputs)


def stored_result(workspace: Workspace, case_id: str) -> StoredResult | None:
    """Return the stored result, or None if the case's inputs have changed since."""
    case = workspace.case(case_id)
    is_current = case.stored_result and case.stored_fingerprint == inputs_fingerprint(
        workspace, case_id
    )
    return case.stored_result if is_current else None
