"""Bring texts into the workspace, and point this tab's pages at them."""

from collections.abc import Callable, Sequence

from posnoise_core.documents.document import Document
from posnoise_core.ui import session
from posnoise_core.workspace import cases

# The choices of texts on the two masking pages.
COMPARED, SURVEYED = "compared", "surveyed"


def names() -> Callable[[str], str]:
    """Return a `format_func` that shows the id of a text as its name."""
    by_id = {text_id: document.name for text_id, document in session.workspace().all_texts.items()}
    return lambda text_id: by_id.get(text_id, "")


def add(documents: Sequence[Document]) -> list[str]:
    with session.changing() as workspace:
        text_ids = list(map(workspace.add_text, documents))
    show_on_masking_pages(text_ids)
    return text_ids


def show_on_masking_pages(text_ids: Sequence[str]) -> None:
    own = session.workspace().own_texts
    surveyed = [text_id for text_id in session.choice(SURVEYED, []) if text_id in own]
    session.choose(
        **{COMPARED: text_ids[-1], SURVEYED: list(dict.fromkeys([*surveyed, *text_ids]))}
    )


def revise(text_id: str, seen: Document, revised: Document) -> None:
    """Store a revision. If it becomes a new text, that replaces the old one in this tab."""
    with session.changing() as workspace:
        revised_id = workspace.revise_text(text_id, seen, revised)
        cases.replace_text(workspace, session.tab().case_id, text_id, revised_id)
    if revised_id != text_id:
        show_on_masking_pages([revised_id])
