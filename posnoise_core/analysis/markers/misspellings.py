"""Tell a misspelling from a subject's term: it is a usual slip away from a common word."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cache
from itertools import groupby
from typing import Any

from posnoise_core.languages import Language

_VOWELS = "aeiou"
# Shorter words are one such change away from too many others.
_LEAST_FOR_A_SLIP, _LEAST_FOR_A_VOWEL, _LEAST_FOR_ANY_LETTER = 5, 6, 8
# The lists of ranks hold a few common misspellings, far below the right spelling.
_TIMES_AS_RARE = 4
_SHORTEST_STEM = 3


def is_known(word: str, language: Language) -> bool:
    return word in language.ranks or _is_in_dictionary(word, language)


def correction(word: str, language: Language) -> str | None:
    """Return the common word that this one, in lower case, is a misspelling of."""
    ranks = language.ranks
    if word in ranks:
        meant = [w for w in _accented(word, language) if _TIMES_AS_RARE * ranks[w] < ranks[word]]
    else:
        meant = [w for w in (*_accented(word, language), *_slips(word, language)) if w in ranks]
    meant = [one for one in meant if not _is_inflection(word, one)]
    found = min(meant, key=ranks.__getitem__) if meant else _parted(word, language)
    return found if found and not _is_in_dictionary(word, language) else None


def _is_in_dictionary(word: str, language: Language) -> bool:
    lemmas = (
        word[:at] + lemma
        for rule in _inflections(language)
        for at in range(_SHORTEST_STEM, len(word))
        if re.fullmatch(rule["ending"], word[at:])
        for lemma in rule["lemmas"]
    )
    return any(one in _dictionary(language) for one in (word, *lemmas))


def _inflections(language: Language) -> list[dict[str, Any]]:
    """Return the rules for the forms that the language's dictionary lacks, if it lacks any."""
    return list(language.marker_lists.get("inflections", ()))


@cache
def _dictionary(language: Language) -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language=language.code).word_frequency.dictionary


def _accented(word: str, language: Language) -> list[str]:
    """Return the common words that differ only in accents. On a last letter, they mark a tense."""
    has_all_forms = not _inflections(language)
    return [
        other
        for other in _by_plain_letters(language).get(_plain(word), ())
        if other != word and (has_all_forms or word[-1] == other[-1] or word[-1] in "iu")
    ]


@cache
def _by_plain_letters(language: Language) -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in language.ranks:
        if not word.isascii():
            words[_plain(word)].append(word)
    return words


@cache
def _by_single_letters(language: Language) -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in language.ranks:
        words[_single(word)].append(word)
    return words


def _single(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


def _plain(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def _slips(word: str, language: Language) -> Iterator[str]:
    if len(word) < _LEAST_FOR_A_SLIP:
        return
    for slip in language.marker_lists["slips"]:
        first, second = slip.replace("_", "").split("/")
        for written, meant in ((first, second), (second, first)):
            places = (at for at in range(len(word) + 1) if word.startswith(written, at))
            yield from (word[:at] + meant + word[at + len(written) :] for at in places)
    if _inflections(language):
        return
    yield from _by_single_letters(language).get(_single(word), ())
    for at, letter in enumerate(word[1:], start=1):
        before, after = word[:at], word[at + 1 :]
        if after and len(word) >= _LEAST_FOR_ANY_LETTER:
            yield before + after
        if after and len(word) >= _LEAST_FOR_A_VOWEL:
            yield before + after[0] + letter + after[1:]
            yield from (before + vowel + after for vowel in _VOWELS if letter in _VOWELS)
        if len(word) >= _LEAST_FOR_ANY_LETTER - 1:
            yield from (before + new + letter + after for new in "abcdefghilmnoprstu")


def _is_inflection(word: str, other: str) -> bool:
    return other == f"{word}e" or word in (f"{other}e", f"{other}s")


def _parted(word: str, language: Language) -> str | None:
    """Return it with the apostrophe or the space that it lacks between two small words."""
    small = () if _inflections(language) else _small_words(language)
    for at in range(2, len(word)):
        left, right = word[:at], word[at:]
        if left in small and f"'{right}" in language.contraction_endings and len(word) > 3:
            return f"{left}'{right}"
        if right == "nt" and left in small and "n't" in language.contraction_endings:
            return f"{left}n't"
        if left in small and right in small and min(at, len(right)) > 2:
            return f"{left} {right}"
    return None


@cache
def _small_words(language: Language) -> frozenset[str]:
    listed = {entry for entries in language.listed_entries.values() for entry in entries}
    return frozenset(listed & language.commonest_words)
