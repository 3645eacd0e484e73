"""A class, a ranking, a grouping or a scan within the workspace: begin anew, save and open."""

from dataclasses import replace

from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.upload import new_id
from posnoise_core.workspace.workspace import Workspace, job_of

PARTICULARS = ("title", "examiner", "notes")


def subject(workspace: Workspace, job: str) -> str:
    """Return the id under which the record has the job's analyses."""
    return str(workspace.choices.get(f"{job}/id", job))


def history(workspace: Workspace, job: str) -> tuple[Analysis, ...]:
    return workspace.record.analyses(subject(workspace, job))


def text_ids(workspace: Workspace, choice: str) -> list[str]:
    """Return the texts that are chosen under this name, without removed ones."""
    return [at for at in workspace.choices.get(choice, ()) if at in workspace.all_texts]


def has_inputs(workspace: Workspace, job: str) -> bool:
    has_uploads = any(workspace.upload(slot) for slot in workspace.uploads if job_of(slot) == job)
    return has_uploads or bool(_chosen_texts(workspace, job))


def begin_anew(workspace: Workspace, job: str) -> None:
    """Empty the job. Its texts stay among the user's, and Undo brings the rest back."""
    workspace.uploads = {s: u for s, u in workspace.uploads.items() if job_of(s) != job}
    workspace.choices = {n: v for n, v in workspace.choices.items() if job_of(n) != job}
    workspace.choices[f"{job}/id"] = new_id()


def own_part(workspace: Workspace, job: str, language_code: str | None = None) -> Workspace:
    """Return a workspace with this job alone, and nothing that was removed from it."""
    own = Workspace(
        texts={
            at: workspace.texts[at] for at in _chosen_texts(workspace, job) if at in workspace.texts
        },
        uploads={
            s: u for s in workspace.uploads if job_of(s) == job and (u := workspace.upload(s))
        },
        results={job: workspace.results.get(job, ())},
        choices={name: value for name, value in workspace.choices.items() if job_of(name) == job},
    )
    own.delete_removed()  # which drops the results of other inputs
    own.results[job] = tuple(result for result in own.results[job] if result.upload_ids)
    own.choices |= {"language": language_code} if language_code else {}
    own.note_analyses(subject(workspace, job), history(workspace, job))
    return own


def open_saved(workspace: Workspace, job: str, saved: Workspace) -> None:
    """Put a saved job in place of the open one, which Undo brings back."""
    begin_anew(workspace, job)
    ids = {at: _added(workspace, at, saved) for at in saved.texts}

    def renamed(value: object) -> object:
        return [ids.get(one, one) for one in value] if isinstance(value, list) else value

    own = {name: renamed(value) for name, value in saved.choices.items() if job_of(name) == job}
    workspace.choices |= own | {f"{job}/id": subject(workspace, job)}
    workspace.note_analyses(subject(workspace, job), history(saved, job))
    for slot, upload in saved.uploads.items():
        if job_of(slot) == job:
            workspace.uploads[slot] = replace(upload, last_change="")
            workspace.restore(upload.id)
    for result in saved.results.get(job, ()):
        workspace.add_result(job, result)


def _added(workspace: Workspace, text_id: str, saved: Workspace) -> str:
    """Add a text, if possible under the id that the saved result knows it by."""
    document = saved.texts[text_id]
    if text_id in workspace.texts or workspace.id_of(document):
        return workspace.add_text(document)
    workspace.texts[text_id] = workspace.texts.pop(workspace.add_text(document))
    return text_id


def _chosen_texts(workspace: Workspace, job: str) -> list[str]:
    names = (n for n, v in workspace.choices.items() if job_of(n) == job and isinstance(v, list))
    return [text_id for name in names for text_id in text_ids(workspace, name)]
