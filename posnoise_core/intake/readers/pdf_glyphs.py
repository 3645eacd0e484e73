"""Letters that a PDF stores wrongly: accents as glyphs of their own, and Calibri's ligatures."""

import re
import unicodedata
from typing import Any

_COMBINING = dict(
    zip(
        "¨´`ˆ^˜~¸ˇ˚˘˙˝¯˛",
        "\u0308\u0301\u0300\u0302\u0302\u0303\u0303\u0327\u030c\u030a\u0306\u0307\u030b\u0304\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}]")
# Without a table of its characters, a glyph's number in the font is taken for the character's.
_LIGATURES = {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf", "ƪ": "ttf", "Ō": "ft"}
_LIGATURE = re.compile(r"(?<=[a-zà-ÿ])Ō|(?<=[A-Z])Ō(?=[a-z])|(?<=[^\W\d])[ƟƩƫƞƪ]|Ɵ(?=[a-zà-ÿ])")


def mend(characters: list[str], page: Any, start: int) -> None:
    """Mend a line's characters in place. They stand on the page from position `start` on."""
    text = "".join(characters)
    for ligature in _LIGATURE.finditer(text):
        characters[ligature.start()] = _LIGATURES[ligature[0]]
    for accent in _ACCENT.finditer(text):
        left, _, right, _ = page.get_charbox(start + (at := accent.start()))
        # An accent stands over or under its letter, unlike one that is typed for an apostrophe.
        for near in (at + 1, at - 1, at + 2, at - 2):
            if 0 <= near < len(text) and text[near].isalpha():
                box = page.get_charbox(start + near)
                if box[0] <= (left + right) / 2 <= box[2]:
                    letter = characters[near].replace("ı", "i") + _COMBINING[accent[0]]
                    characters[near], characters[at] = unicodedata.normalize("NFC", letter), ""
                    if abs(near - at) == 2 and text[(near + at) // 2] == " ":
                        characters[(near + at) // 2] = ""
                    break
