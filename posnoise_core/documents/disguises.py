"""Characters that make a copy look new to a program: invisible ones, and look-alike letters."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

# Unicode's default ignorable code points, and control characters that are no white space.
INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff"
)
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
# Between emoji they are part of the picture. Soft hyphens are left to homogenising.
_IN_WORDS = re.compile(rf"(?:(?<![^\w\s!-~‘-”])(?!\xad)[{INVISIBLE}])+")
_BLANKS = re.compile("[\u2800\u3164\uffa0]")
_UNUSUAL_WORD = re.compile(r"\b[A-Za-z]*+[^\W\d_A-Za-z][^\W\d_]*")
_ALIKE_IN_ASCII = str.maketrans("01i", "oll")


class Undisguised(NamedTuple):
    text: str
    invisible: int
    """Runs of invisible characters that were removed."""
    mixed_words: list[str]
    """Words with letters of two alphabets, as they stood."""


def undisguised(text: str) -> Undisguised:
    """Undo hidden characters and, if some word mixes alphabets, look-alike letters."""
    text, blanks = _BLANKS.subn(" ", text)
    text, invisible = _IN_WORDS.subn("", text)
    words = [] if text.isascii() else _UNUSUAL_WORD.findall(text)
    mixed = [word for word in words if _is_mixed(word)]

    def restored(word: re.Match[str]) -> str:
        latin = "".join(map(_latin_twin, word[0]))
        return latin if all(map(_is_latin, latin)) else word[0]

    return Undisguised(
        _UNUSUAL_WORD.sub(restored, text) if mixed else text, blanks + invisible, mixed
    )


def skeleton(word: str) -> str:
    """Return a key that is the same for all spellings that look alike."""
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", "".join(map(_latin_twin, _INVISIBLE.sub("", word))))
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return word.lower().translate(_ALIKE_IN_ASCII)


def _is_mixed(word: str) -> bool:
    """Tell whether the word mixes in look-alike letters, unlike "μm" or "TNFα"."""
    foreign = [letter for letter in word if not _is_latin(letter)]
    is_symbol = (
        len(foreign) == 1 and word.replace(foreign[0], "").isupper() and foreign[0].islower()
    )
    are_twins = all(_latin_twin(letter) != letter for letter in foreign)
    return 0 < len(foreign) < len(word) and are_twins and not is_symbol


@lru_cache(maxsize=10_000)
def _is_latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("LATIN") or letter in "ªºµʼ"


@lru_cache(maxsize=10_000)
def _latin_twin(letter: str) -> str:
    if _is_latin(letter):
        return letter
    if (plain := unicodedata.normalize("NFKC", letter)).isascii() and plain.isalpha():
        return plain
    twins = [twin for twin in _confusables().get(letter, ()) if twin.isascii() and twin.isalpha()]
    twin = next((twin for twin in twins if len(twin) == 1), letter)
    # Unicode lists every upright stroke as a small L.
    return "I" if twin == "l" and letter.isupper() else twin


@cache
def _confusables() -> dict[str, list[str]]:
    from confusable_homoglyphs.confusables import confusables_data

    return {letter: [twin["c"] for twin in twins] for letter, twins in confusables_data.items()}
