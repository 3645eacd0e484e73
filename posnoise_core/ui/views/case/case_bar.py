"""Switch between the open cases; open, start and close one."""

import streamlit as st

from posnoise_core.corpora.case import Case
from posnoise_core.corpora.examples import example_cases
from posnoise_core.intake.listing import MAX_MEGABYTES
from posnoise_core.languages import all_languages
from posnoise_core.masking.distortion import MAX_K
from posnoise_core.masking.maskings import DISTORTIONS
from posnoise_core.methods.registry import PUBLISHED
from posnoise_core.stored import case_file
from posnoise_core.ui import library, session
from posnoise_core.ui.inputs import uploads
from posnoise_core.ui.widgets.actions import action, change
from posnoise_core.ui.widgets.binding import showing
from posnoise_core.ui.widgets.notices import show_reports
from posnoise_core.workspace import cases
from posnoise_core.workspace.saved_case import SavedCase
from posnoise_core.workspace.upload import new_id
from posnoise_core.workspace.workspace import OpenCase, Workspace

# The choices that a case file holds, with the values that each can have.
_SETTINGS = {
    "language": [language.code for language in all_languages()],
    "method": PUBLISHED,
    "verdict_masking": ("Unmasked", "POSNoise", "TextDistortion"),
    "variant": DISTORTIONS,
    "k": range(1, MAX_K + 1),
}


def current_case() -> SavedCase | None:
    """Return this tab's case, or None until it has a questioned and a known text."""
    settings = {name: session.choice(name) for name in _SETTINGS if session.choice(name)}
    return cases.as_file(session.workspace(), session.tab().case_id, settings)


def show_bar() -> None:
    workspace, case_id = session.workspace(), session.tab().case_id
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Examples, picked because they are clear:", width="content")
        for title, example in example_cases().items():
            st.button(title, on_click=action(_open_example, example))
        st.space("stretch")
        st.button("New case", on_click=action(_switch_to, new_id()))
        with st.popover("Open a saved case"):
            label = "A .posnoise file. It opens beside your other cases"
            uploads.upload_file("case_file", label, _open_file, MAX_MEGABYTES)
        close, is_open = change(Workspace.remove, case_id), case_id in workspace.open_cases
        st.button("Close this case", on_click=close, disabled=not is_open)
    with st.container():
        _choose_case(workspace, case_id)
        _offer_undo(workspace)
    show_reports("case_file", "This case was not opened")


def _choose_case(workspace: Workspace, case_id: str) -> None:
    listed = {**workspace.open_cases, case_id: workspace.case(case_id)}
    if len(listed) < 2:
        return
    labels: dict[str, str] = {}
    for case in sorted(listed.values(), key=lambda case: (_label(workspace, case), case.id)):
        label = _label(workspace, case)
        namesakes = sum(_label(workspace, listed[other]) == label for other in labels)
        labels[case.id] = f"{label} ({namesakes + 1})" if namesakes else label
    # A new widget for new labels, or the browser would go on showing the old one.
    binding = showing(
        f"case_{hash(tuple(labels.items()))}", case_id, lambda _, after: _switch_to(after)
    )
    st.selectbox("Open cases", labels, format_func=labels.__getitem__, width=500, **binding)


def _offer_undo(workspace: Workspace) -> None:
    closed = [workspace.cases[at] for at in workspace.removed if at in workspace.cases]
    if closed:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"Closed: {_label(workspace, closed[-1])}")
            st.button("Undo", f"undo_{closed[-1].id}", on_click=action(_reopen, closed[-1].id))


def _label(workspace: Workspace, case: OpenCase) -> str:
    questioned = workspace.all_texts.get(case.questioned or "")
    return case.title or (questioned.name if questioned else "A case with no questioned text yet")


def _switch_to(case_id: str) -> None:
    session.tab().case_id = case_id


def _reopen(case_id: str) -> None:
    with session.changing() as workspace:
        workspace.restore(case_id)
    _switch_to(case_id)


def _open_example(example: Case) -> None:
    with session.changing() as workspace:
        _switch_to(cases.open_example(workspace, example))


def _open_file(name: str, data: bytes) -> None:
    """Open a case file. Nothing is changed unless the whole file can be read."""
    saved = case_file.from_bytes(name, data)
    with session.changing() as workspace:
        _switch_to(case_id := cases.open_file(workspace, name, saved))
    questioned, known = cases.text_ids(workspace, case_id)
    library.show_on_masking_pages([*known, questioned or ""])
    given = ((name, saved.settings.get(name)) for name in _SETTINGS)
    session.choose(**{n: v for n, v in given if isinstance(v, str | int) and v in _SETTINGS[n]})
