"""The list of words and phrases that POSNoise keeps, and its matching against tokens."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from functools import cache

from posnoise_core.documents.document import Document
from posnoise_core.documents.typography import straighten_apostrophes
from posnoise_core.errors import InputError
from posnoise_core.languages import Language
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.tagging.tagger import TaggedToken

_MAX_ENTRY_LENGTH = 100
_CATEGORY_OF_TAG = {
    "ADP": Reason.PREPOSITION,
    "ADV": Reason.GENERIC_ADVERB,
    "CCONJ": Reason.CONJUNCTION,
    "DET": Reason.DETERMINER,
    "PRON": Reason.PRONOUN,
    "SCONJ": Reason.CONJUNCTION,
}


def fold(text: str) -> str:
    """Return the form in which entries and tokens are compared."""
    return straighten_apostrophes(text).lower()


class WordList:
    def __init__(self, categories: Mapping[str, Sequence[Reason]]) -> None:
        self._categories = categories
        self._beginnings = {entry[:end] for entry in categories for end in range(len(entry) + 1)}

    def __len__(self) -> int:
        return len(self._categories)

    def __contains__(self, entry: str) -> bool:
        return entry in self._categories

    @property
    def sha256(self) -> str:
        """The hash of the entries in alphabetical order, one a line."""
        return hashlib.sha256("\n".join(sorted(self._categories)).encode()).hexdigest()

    def category(self, entry: str, tag: str) -> Reason:
        categories = self._categories[entry]
        fitting = _CATEGORY_OF_TAG.get(tag)
        return fitting if fitting and fitting in categories else categories[0]

    def match(self, words: Sequence[str], tokens: Sequence[TaggedToken]) -> list[str]:
        """Return each token's longest covering entry, or "". `words` are the folded tokens.

        Algorithm 1 scans the text once per entry. This extends a phrase from each token for as
        long as some entry begins that way, which marks the same tokens in one pass.
        """
        entries = [""] * len(tokens)
        for first, phrase in enumerate(words):
            last = first
            while phrase in self._beginnings:
                if phrase in self._categories:
                    for covered in range(first, last + 1):
                        if len(phrase) > len(entries[covered]):
                            entries[covered] = phrase
                if (last := last + 1) == len(words):
                    break
                spaced = tokens[last].start > tokens[last - 1].end
                phrase += " " + words[last] if spaced else words[last]
        return entries


@cache
def built_in_list(language: Language) -> WordList:
    categories: dict[str, list[Reason]] = {}
    for category, entries in language.listed_entries.items():
        for entry in entries:
            categories.setdefault(entry, []).append(Reason[category.upper()])
    return WordList(categories)


def parse_word_list(document: Document) -> WordList:
    """Read a user's list: one entry a line, typed or saved from a spreadsheet's column."""
    cells = {
        number: cell
        for number, line in enumerate(document.text.split("\n"), start=1)
        if (cell := re.sub(r'^"(.+)"$', r"\1", line.strip().strip(",;").strip()))
    }
    if not cells:
        raise InputError(f"{document.name}: has no entries. Put one word or phrase on each line.")
    # A phrase may hold a comma, but separators on most lines mean a table or a run-on list.
    divided = [number for number, cell in cells.items() if re.search(r"[,;\t|]", cell)]
    overlong = [number for number, cell in cells.items() if len(cell) > _MAX_ENTRY_LENGTH]
    if faulty := overlong or (divided if 2 * len(divided) > len(cells) else []):
        raise InputError(
            f"{document.name}: line {faulty[0]} holds more than one entry. "
            "Put one word or phrase on each line, with no other columns."
        )
    return WordList({" ".join(fold(cell).split()): [Reason.OWN_LIST] for cell in cells.values()})
