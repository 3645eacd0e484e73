"""What the chat exports share: a message with its sender, and the step to extractions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from posnoise_core.documents.apparatus.chat import is_notice
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.documents.writer import Writer
from posnoise_core.intake.readers import tree
from posnoise_core.intake.readers.extraction import Extraction, NoTextError, Run
from posnoise_core.intake.readers.office import Element
from posnoise_core.intake.readers.tree import Role
from posnoise_core.plurals import counted

Json = Any
_QUOTED_OR_CODE = re.compile(r"(?m)(^>>> (?s:.*)|^> .*\n?)|```(?s:.{1,20000}?)```")
_ELEMENT_KINDS = {"blockquote": Kind.QUOTED_REPLY, "pre": Kind.CODE}


class Post(NamedTuple):
    """One entry of an export. A notice, a call or a picture has no runs."""

    sender: str = ""
    """Empty if it cannot be told."""
    runs: Sequence[Run] = ()
    date: str = ""


def extractions(name: str, program: str, posts: Iterable[Post]) -> list[Extraction]:
    """Return an extraction for each typed message. Raises NoTextError if there is none."""
    typed, others = [], Counter[str]()
    for post in posts:
        text = "".join(run.text for run in post.runs)
        if not text.replace("\ufeff", "").strip() or is_notice(text.strip()):
            others["untyped"] += 1
        elif post.sender:
            typed.append((text, post))
        else:
            others["unsigned"] += 1
    unsigned = counted(others["unsigned"], "message")
    if not typed and others["unsigned"]:
        raise NoTextError(
            f"{name}: is a conversation from {program} whose speakers cannot be told apart. "
            "Export it with their names, or copy one person's words into a file of their own."
        )
    if not typed:
        raise NoTextError(f"{name}: is an export from {program} that holds no typed message.")
    note = f"messages taken from {program}"
    if others["untyped"]:
        note += f", without {others['untyped']:,} that are notices, calls or attachments"
    unread = [f"Not read, as the sender cannot be told: {unsigned}."] if others["unsigned"] else []
    return [
        Extraction(text, list(_spans(post.runs)), note, {}, unread, post.sender, post.date)
        for text, post in typed
    ]


def sender(name: object, account: object = "") -> str:
    """Return "Name <id>", or what there is of it. The id keeps namesakes apart."""
    name, account = (" ".join(re.sub("[<>]", " ", str(x or "")).split()) for x in (name, account))
    return Writer(name, account=account).label


def date_of(milliseconds: object) -> str:
    """Return the ISO form of a Unix time, or nothing if it is none."""
    try:
        return datetime.fromtimestamp(float(str(milliseconds)) // 1000, UTC).isoformat()
    except (ValueError, OverflowError, OSError):
        return ""


def records(value: Json, *keys: str) -> list[Json]:
    """Return the value if it is a list of objects of which one has all these keys, or else []."""
    are_objects = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    return value if are_objects and any(item.keys() >= set(keys) for item in value) else []


def marked_down(text: str) -> list[Run]:
    """Return the runs of a text in which ">" quotes and three backticks enclose code."""
    runs, position = list[Run](), 0
    for match in _QUOTED_OR_CODE.finditer(text):
        kind = Kind.QUOTED_REPLY if match[1] else Kind.CODE
        runs += Run(text[position : match.start()]), Run(match[0], kind)
        position = match.end()
    return [*runs, Run(text[position:])]


def of_class(parent: Element, *names: str, path: str = ".//*") -> list[Element]:
    """Return the elements on an XPath that have one of these classes."""
    tests = (f"contains(concat(' ', normalize-space(@class), ' '), ' {name} ')" for name in names)
    return list(parent.xpath(f"{path}[{' or '.join(tests)}]"))


def words_in(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def runs_in(element: Element, *, keeps_spaces: bool = False) -> list[Run]:
    """Return the text of a message's HTML, with its quotations and code marked."""

    def role(inner: Element) -> Role:
        if inner.tag in ("div", "p", "li", *_ELEMENT_KINDS) or inner is element:
            return Role(True, _ELEMENT_KINDS.get(inner.tag), keeps_spaces)
        return Role(is_break=inner.tag == "br")

    element.tail = None
    return [
        Run(("\n" if at else "") + paragraph.text, paragraph.kind)
        for at, paragraph in enumerate(tree.paragraphs_of(element, role))
    ]


def _spans(runs: Sequence[Run]) -> Iterator[Span]:
    position = 0
    for text, kind in runs:
        if kind:
            yield Span(position, position + len(text), kind)
        position += len(text)
