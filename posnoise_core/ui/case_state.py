"""The open case: its parts in the session, and the way to and from a case file."""

from dataclasses import replace

import streamlit as st

from posnoise_core.corpora.case import Case
from posnoise_core.masking.distortion import MAX_K
from posnoise_core.masking.maskings import DISTORTIONS
from posnoise_core.methods.registry import METHODS
from posnoise_core.ui import library
from posnoise_core.ui.widgets import uploads
from posnoise_core.ui.widgets.uploads import Upload
from posnoise_core.workspace import case_file
from posnoise_core.workspace.case_file import CaseFile

TITLE, NOTES = "case_title", "case_notes"
REFERENCE, MODEL, CANDIDATES = "case_reference", "case_model", "case_candidates"
_EXTRAS = (TITLE, NOTES, REFERENCE, MODEL, CANDIDATES)
_OPENED, _SAVED = "case_opened", "case_saved"
_SETTINGS = {
    "method": METHODS,
    "verdict_masking": ("Unmasked", "POSNoise", "TextDistortion"),
    "variant": DISTORTIONS,
    "k": range(1, MAX_K + 1),
}


def current() -> CaseFile | None:
    """None until there is a questioned and a known text."""
    state, texts = st.session_state, library.all_texts()
    questioned, known = state.get(library.QUESTIONED), state.get(library.KNOWN)
    if questioned is None or not known:
        return None
    return CaseFile(
        Case(texts[questioned], tuple(texts[name] for name in known), state.get(TITLE, "")),
        state.get(NOTES, ""),
        uploads.loaded(REFERENCE),
        uploads.loaded(MODEL),
        uploads.loaded(CANDIDATES) or (),
        {name: state[name] for name in _SETTINGS if name in state},
    )


def chosen_texts() -> list[str]:
    """Their names, the questioned text's first."""
    state = st.session_state
    return [name for name in (state.get(library.QUESTIONED), *state.get(library.KNOWN, ())) if name]


def open_file(name: str, data: bytes) -> None:
    """Nothing is changed unless the whole file can be read. Other texts stay in the library."""
    saved, state = case_file.from_bytes(name, data), st.session_state
    questioned, *known = map(library.add, saved.case.documents)
    state[library.QUESTIONED], state[library.KNOWN] = questioned, list(dict.fromkeys(known))
    state[TITLE], state[NOTES] = saved.case.name, saved.notes
    for slot, title, part in (
        (REFERENCE, saved.reference.name if saved.reference else "", saved.reference),
        (MODEL, f"The model in {name}", saved.model),
        (CANDIDATES, f"The candidates in {name}", saved.candidates),
    ):
        state[slot] = Upload(title, part) if part else None
    for setting, choices in _SETTINGS.items():
        if isinstance(value := saved.settings.get(setting), str | int) and value in choices:
            state[setting] = value
    opened = state[_OPENED] = replace(current() or saved, result=saved.result)
    mark_saved(opened)


def as_opened(now: CaseFile) -> CaseFile | None:
    """The file that was opened, while what decides the result is still as in it."""
    opened: CaseFile | None = st.session_state.get(_OPENED)
    return opened if opened and _work(opened)[:3] == _work(now)[:3] else None


def mark_saved(saved: CaseFile) -> None:
    st.session_state[_SAVED] = _work(saved)


def is_unsaved() -> bool:
    """Whether closing the tab would lose anything of the user's own."""
    now = current()
    if library.own_texts().keys() - ({d.name for d in now.case.documents} if now else set()):
        return True
    is_own = library.own_texts() or any(map(st.session_state.get, _EXTRAS))
    return bool(is_own) and (not now or st.session_state.get(_SAVED) != _work(now))


def start_anew() -> None:
    """The texts stay in the library."""
    state = st.session_state
    state.update(dict.fromkeys([library.QUESTIONED, *_EXTRAS]))
    state.update({library.KNOWN: [], TITLE: "", NOTES: ""})


def in_use() -> str:
    """What enters the ratio or the report besides the texts. It may quote the user."""
    state = st.session_state
    found = [f"population: {state[slot].title}" for slot in (REFERENCE, MODEL) if state.get(slot)]
    found += [f"title: {state[TITLE]}"] if state.get(TITLE) else []
    found += [
        name for name, key in (("notes", NOTES), ("more candidates", CANDIDATES)) if state.get(key)
    ]
    return f"In use: {'; '.join(found)}" if found else ""


def _work(saved: CaseFile) -> tuple[object, ...]:
    case = saved.case
    return case.documents, saved.reference, saved.model, saved.candidates, case.name, saved.notes
