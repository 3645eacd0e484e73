"""Which of several equivalent typographic forms a text uses. Software chooses them, not authors."""

import re
from collections.abc import Sequence

from posnoise_core.documents.document import Document

OTHER_LINE_ENDS = "Windows or old Mac line ends made plain"
_SIGNS = {
    "quotes": {"straight quotes": r'"', "curly quotes": "[“”„]", "angle quotes": "[«»]"},
    "apostrophes": {"straight apostrophes": r"\w'\w", "curly apostrophes": r"\w’\w"},
    "dashes": {"two hyphens as a dash": r"(?<!-)--(?!-)", "typeset dashes": "[—–]"},
    "ellipses": {"three dots": r"\.\.\.", "spaced dots": r"\. \. \.", "the ellipsis sign": "…"},
}
# Here, having none of the forms is a convention too.
_LAYOUT = {
    "wrapping": {"wrapped lines": r"[a-z,] ?\n *[a-z]"},
    "indentation": {"indents by spaces": r"(?m)^  +\S", "indents by tabs": r"(?m)^\t"},
    "spacing": {"two spaces after a sentence": r"[a-z][.?!]  [A-Z]"},
}
LAYOUT = {*_LAYOUT, "line ends"}


def conventions(documents: Sequence[Document]) -> dict[str, frozenset[str]]:
    """Return the typographic forms that occur, by kind of sign or layout."""
    text = "\n\n".join(document.text for document in documents)
    forms_used = {
        kind: frozenset(form for form, pattern in forms.items() if re.search(pattern, text))
        for kind, forms in (_SIGNS | _LAYOUT).items()
    }
    forms_used |= {kind: frozenset({"none"}) for kind in _LAYOUT if not forms_used[kind]}
    ends = ("CRLF or CR" if OTHER_LINE_ENDS in d.changes else "LF" for d in documents)
    return forms_used | {"line ends": frozenset(ends)}


def clash(one: frozenset[str], other: frozenset[str]) -> bool:
    return bool(one and other) and one.isdisjoint(other)
