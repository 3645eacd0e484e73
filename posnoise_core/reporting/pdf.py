"""A report as a PDF. It reaches the template as data, so no user's text is read as markup."""

import json
import re
import unicodedata
from dataclasses import asdict
from functools import cache
from importlib.util import find_spec
from typing import Any

from posnoise_core.errors import InputError
from posnoise_core.paths import ASSETS
from posnoise_core.reporting.blocks import Block, Figure, Report, Table, printable, shown

# Typst's own fonts have these.
_LAST_LATIN = "\u017f"
_PROBE = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
_NO_FONT = (
    "This computer has no font for some characters, so each is printed as its Unicode number, such "
    "as {}. Install a font that has them (the Noto fonts do), or use the Word report."
)
_NO_TYPST = (
    "A PDF needs the package typst, which is not installed: there is none for Windows on Arm. The "
    "Word report (.docx) has the same content."
)
_WIDE_COLUMN, _HASH = 22, re.compile(r"[0-9a-f]{64}")


def why_unavailable() -> str | None:
    return None if find_spec("typst") else _NO_TYPST


def to_bytes(report: Report) -> bytes:
    if reason := why_unavailable():
        raise InputError(reason)
    import typst

    blocks = [_data(b) for b in report.blocks if not isinstance(b, Table) or b.is_printed]
    contents = {"kind": report.kind, "title": report.title, "footer": report.footer}
    data = json.dumps(_breakable(contents | {"blocks": blocks}), ensure_ascii=False)
    numbers = {ord(c): f"[U+{ord(c):04X}]" for c in without_font(data)}
    notice = _NO_FONT.format(next(iter(numbers.values()))) if numbers else ""
    inputs = {"report": data.translate(numbers), "notice": notice}
    template = (ASSETS / "report.typ").read_bytes()
    return typst.compile(template, sys_inputs=inputs, font_paths=_fonts())


def without_font(text: str) -> list[str]:
    """Return the characters that no installed font has. An archival PDF refuses them."""
    import typst

    def lacking(characters: list[str]) -> list[str]:
        try:
            inputs = {"text": " ".join(characters)}
            typst.compile(_PROBE, sys_inputs=inputs, pdf_standards=["a-2b"], font_paths=_fonts())
        except typst.TypstError:
            half = len(characters) // 2
            return lacking(characters[:half]) + lacking(characters[half:]) if half else characters
        return []

    unusual = (c for c in set(text) if c > _LAST_LATIN and unicodedata.category(c) != "Cf")
    return lacking(sorted(unusual))


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts()


def _data(block: Block) -> dict[str, object]:
    data: dict[str, object] = {"type": type(block).__name__}
    if isinstance(block, Figure):
        return data | {"png": list(block.png), "caption": block.caption}
    if not isinstance(block, Table):
        return data | asdict(block)
    rows = [list(map(shown, row)) for row in block.rows]
    columns = [[row[at] for row in rows] for at in range(len(block.header))]
    longest = [max(map(len, column), default=0) for column in columns]
    shares = [round(min(size, 64) ** 0.5) if size > _WIDE_COLUMN else 0 for size in longest]
    return data | {
        "header": block.header,
        "rows": rows,
        "shares": shares if any(shares) else [1, *shares[1:]],
        "are_numbers": [all(re.fullmatch(r"[-+×\d.,/% ]*", c) for c in own) for own in columns],
    }


def _breakable(value: object) -> object:
    """Return the value with break points in very long words, other than hashes."""
    if isinstance(value, str):
        is_hash = _HASH.fullmatch(value)
        return value if is_hash else re.sub(r"\S{25}(?=\S)", "\\g<0>\u200b", printable(value))
    if isinstance(value, dict):
        return {key: item if key == "png" else _breakable(item) for key, item in value.items()}
    return list(map(_breakable, value)) if isinstance(value, list | tuple) else value
