"""What a step of the record did, in words for the user."""

from posnoise_core.workspace.record import Change, Step
from posnoise_core.workspace.workspace import Workspace

_CASE_PARTS = {
    "questioned": "questioned text",
    "known": "known texts",
    "questioned_kind": "kind of text",
    "known_kind": "kind of text",
    **{name: name for name in ("title", "notes", "examiner")},
}
_MOST_NAMED = 3


def described(step: Step, workspace: Workspace) -> str:
    """Return a sentence, which may quote the user's file names."""
    is_named = any(
        one.part == "uploads" and one.after and one.after.last_change for one in step.changes
    )
    if not is_named and any(one.key.endswith("/id") for one in step.changes):
        return "Began anew, or opened saved work."
    # Adding a text also changes the case that it goes into, which goes without saying.
    main = [one for one in step.changes if one.part in ("texts", "uploads")] or step.changes
    main = [one for one in main if one.after] or main
    phrases = list(dict.fromkeys(_phrase(one, workspace) for one in main))
    more = f", and {len(phrases) - _MOST_NAMED:,} more" if phrases[_MOST_NAMED:] else ""
    text = "; ".join(phrases[:_MOST_NAMED]) + more
    return f"{text[0].upper()}{text[1:]}."


def _phrase(change: Change, workspace: Workspace) -> str:
    part, key, before, after = change
    if part == "texts":
        return f"{'changed' if before else 'added'} {(after or before).name}"
    if part == "uploads":
        return after.last_change or f"added {after.title}" if after else f"removed {before.title}"
    if part == "removed":
        titles = {upload.id: upload.title for upload in workspace.uploads.values()}
        name = workspace.texts[key].name if key in workspace.texts else titles.get(key, "a case")
        return f"{'removed' if after else 'brought back'} {name}"
    if part == "cases" and before and after:
        changed = (words for n, words in _CASE_PARTS.items() if vars(before)[n] != vars(after)[n])
        return f"changed a case's {next(changed, 'result')}"
    if part == "cases":
        return "began a case"
    return f"changed the report's {key.partition('/')[2]}" if "/" in key else "changed a choice"
