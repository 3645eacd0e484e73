"""Paragraphs from a tree of elements, for HTML and XML."""

import re
from collections.abc import Callable
from typing import NamedTuple

from posnoise_core.documents.spans import Kind
from posnoise_core.intake.readers.extraction import Paragraph, Run
from posnoise_core.intake.readers.office import Element

# Someone else's words stay so, whatever structure they have inside.
_INHERITED = {Kind.QUOTED_REPLY, Kind.EARLIER_MESSAGE, Kind.SIGNATURE, Kind.REFERENCES}


class Role(NamedTuple):
    is_block: bool = False
    kind: Kind | None = None
    keeps_spaces: bool = False
    is_break: bool = False


def paragraphs_of(root: Element, role_of: Callable[[Element], Role]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    runs: list[Run] = []

    def add(text: str | None, block: Role, kind: Kind | None) -> None:
        if text and not block.keeps_spaces:
            text = re.sub(r"[ \t\r\n\f]+", " ", text)
            text = text.lstrip(" ") if not runs or runs[-1].text[-1] in " \n" else text
        if text:
            runs.append(Run(text, kind))

    def close(block: Role) -> None:
        while runs and not runs[-1].text.strip():
            runs.pop()
        if runs:
            runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
            runs[0] = runs[0]._replace(text=runs[0].text.lstrip("\r\n"))
            paragraphs.append(Paragraph(runs.copy(), block.kind))
            runs.clear()

    # A stack, since pages nest deeper than Python recurses. An entry without a role opens.
    stack: list[tuple[Element, Role, Kind | None, Role | None]] = [(root, Role(), None, None)]
    while stack:
        element, outer, outer_kind, closing = stack.pop()
        if closing or not isinstance(element.tag, str):
            if closing and closing.is_block:
                close(closing)
            add(element.tail, outer, outer_kind)
            continue
        role, block, inline_kind = role_of(element), outer, outer_kind
        if role.is_block:
            close(outer)
            kind = outer.kind if outer.kind in _INHERITED else role.kind or outer.kind
            block = role = Role(True, kind, role.keeps_spaces or outer.keeps_spaces)
        elif role.is_break and runs:
            runs.append(Run("\n"))
        else:
            inline_kind = outer_kind or role.kind
        add(element.text, block, inline_kind)
        stack.append((element, outer, outer_kind, role))
        stack += ((child, block, inline_kind, None) for child in reversed(element))
    close(Role())
    return paragraphs


def drop(element: Element) -> None:
    """Empty it, but keep the text that follows it."""
    element.clear(keep_tail=True)
