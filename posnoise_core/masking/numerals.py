"""Recognise numerals by their form: the tagger misses many and calls some punctuation."""

import re

from posnoise_core.languages import Language

_ROMAN = re.compile(r"M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")


def has_digit(word: str) -> bool:
    # isnumeric covers ½ and ², but also Chinese characters, which are letters.
    return not word.isalpha() and any(c.isnumeric() and not c.isalpha() for c in word)


def is_figure(word: str) -> bool:
    """Tell whether digits come before any letter: 3.14, 10:30, 2nd and '90s, not COVID-19."""
    return has_digit(next((character for character in word if character.isalnum()), ""))


def is_roman(word: str, tag: str, language: Language, *, is_numbered: bool) -> bool:
    """Tell whether it is a Roman numeral. `is_numbered` means it follows, say, "Chapter"."""
    if len(word) == 1:
        return word in "IVX" and (tag == "NUM" or is_numbered)
    if not word.strip("ivx"):  # as in "page xiv"; the other letters spell words such as "mix"
        word = word.upper()
    return bool(_ROMAN.fullmatch(word)) and word not in language.numerals.roman_lookalikes
