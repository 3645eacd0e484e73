"""The pages of the manual that the app shows too."""

import re
from functools import cache

from posnoise_core.paths import APP_FOLDER
from posnoise_core.reporting.blocks import Block, Heading, Paragraph, Points, Report, Table

_LINK = re.compile(r"\[([^\]]+)\]\((?!#)[^)]+\)")
_ANSWER_LINE = "." * 150


@cache
def page(name: str) -> str:
    """Return a page of the docs without its links to other pages, which would be dead."""
    return _LINK.sub(r"\1", (APP_FOLDER / "docs" / f"{name}.md").read_text("utf-8"))


def sections(name: str) -> dict[str, str]:
    _, *parts = re.split(r"(?m)^## (.+)\n", page(name))
    return {heading: text.strip() for heading, text in zip(parts[::2], parts[1::2], strict=True)}


def anchor(term: str) -> str:
    return term.lower().replace(" ", "-")


def as_handout(name: str) -> Report:
    title, *paragraphs = re.sub(r"\*\*|`", "", page(name)).strip().split("\n\n")
    blocks = list(map(_block, paragraphs))
    if name.endswith("worksheet"):
        blocks = list(map(_with_answer_lines, blocks))
    return Report(title.removeprefix("# "), "", blocks)


def _with_answer_lines(block: Block) -> Block:
    if not isinstance(block, Points):
        return block
    return Points([f"{question}\n\n{_ANSWER_LINE}\n" for question in block.items])


def _block(text: str) -> Block:
    if text.startswith("## "):
        return Heading(text.removeprefix("## "), level=2)
    if text.startswith("|"):
        header, _, *rows = (line.strip("| ").split(" | ") for line in text.split("\n"))
        return Table("", header, rows)
    if text.startswith("- "):
        return Points([" ".join(item.split()) for item in text[2:].split("\n- ")])
    return Paragraph(" ".join(text.split()))
