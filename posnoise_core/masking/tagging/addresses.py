"""Find URLs, e-mail addresses and handles, which identify people whatever their tags are."""

import re
from typing import NamedTuple

# Every repeat is bounded or starts at a boundary, so that the search stays linear.
_ADDRESS = re.compile(
    r"""
    (?P<url>
        (?: \b[a-z][a-z0-9+]{1,15}:// | \bmailto: | (?<![\w.@-])www\. ) [^\s<>"“”]+
    )
    | (?<![\w.+%-]) \w[\w.+%'-]{0,63} @ [\w-]+ (?:\.[\w-]+)+
    | (?P<domain>
        (?<![\w@-]) (?<!\w\.) (?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}
        (?: (?: com|org|net|edu|gov|mil|info|io|uk|de|fr|eu|ca|au ) \b (?:[/?]\w[^\s<>"“”]*)?
          | [a-z]{2}/\w[^\s<>"“”]* )
    )
    | (?P<handle> (?<![\w@]) @ (?=[\d_]{0,30}[^\W\d_]) \w+ (?:[.@-]\w+)* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# No address holds a space, and searching only the likely words is several times faster.
_LIKELY_WORD = re.compile(r"(?<!\S)(?=[^\s@.:]*+[@.:]\S)\S+")
_OPENER_OF = {")": "(", "]": "[", "}": "{"}


class Address(NamedTuple):
    start: int
    end: int
    is_handle: bool


def find_addresses(text: str) -> list[Address]:
    return [
        Address(match.start(), match.start() + _bare_length(match[0]), match["handle"] is not None)
        for word in _LIKELY_WORD.finditer(text)
        for match in _ADDRESS.finditer(text, *word.span())
    ]


def _bare_length(address: str) -> int:
    """Return the length without the sentence's punctuation, keeping brackets that it opened."""
    surplus = {
        closer: address.count(closer) - address.count(opener)
        for closer, opener in _OPENER_OF.items()
    }
    length = len(address)
    while (last := address[length - 1]) in ".,;:!?'*…" or surplus.get(last, 0) > 0:
        if last in surplus:
            surplus[last] -= 1
        length -= 1
    return length
