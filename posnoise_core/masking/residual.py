"""What a masking leaves once the word list is subtracted: the POSNoise paper's Table 5."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from posnoise_core.languages import Language
from posnoise_core.masking.alignment import Unit, stretches, unit_of
from posnoise_core.masking.distortion import MAX_K
from posnoise_core.masking.masked_text import MaskedText, Token
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.word_list import WordList, fold

_WIDEST = Masking("dv-sa", MAX_K)
_CONTEXT_CHARACTERS = 35


class Occurrence(NamedTuple):
    word: str
    """The word in lower case, unless it may be a name."""
    text_name: str
    token: Token
    is_name: bool
    is_listed: bool


@dataclass(frozen=True)
class Residue:
    sources: Mapping[str, str]
    posnoise: Sequence[Occurrence]
    posnoise_word_count: int
    widest_distortion: Sequence[Occurrence]
    """What TextDistortion leaves at the largest k, ordered by rank."""
    distortion_word_count: int

    def left_by(self, k: int | None) -> Sequence[Occurrence]:
        """Return the words left by TextDistortion at k, or by POSNoise if k is None."""
        if k is None:
            return self.posnoise
        return self.widest_distortion[: bisect_right(self.widest_distortion, k, key=_rank)]

    def share(self, k: int | None) -> float:
        """Return the residual words as a share of all words."""
        total = self.posnoise_word_count if k is None else self.distortion_word_count
        return len(self.left_by(k)) / max(1, total)

    def counts(self, k: int | None) -> Counter[str]:
        """Return one count for each word whatever its case, under its commonest spelling."""
        spellings = Counter(occurrence.word for occurrence in self.left_by(k))
        commonest = {word.lower(): word for word, _ in reversed(spellings.most_common())}
        return Counter(commonest[occurrence.word.lower()] for occurrence in self.left_by(k))

    def context(self, occurrence: Occurrence) -> str:
        source, (start, end) = self.sources[occurrence.text_name], occurrence.token[:2]
        before = source[max(0, start - _CONTEXT_CHARACTERS) : start]
        after = source[end : end + _CONTEXT_CHARACTERS]
        return " ".join(f"…{before}[{source[start:end]}]{after}…".split())


def residue(posnoise_by_name: Mapping[str, MaskedText], word_list: WordList) -> Residue:
    """Return the unlisted words that stay. "hand" is listed only within "on the other hand"."""
    by_posnoise: list[Occurrence] = []
    by_distortion: list[Occurrence] = []
    distortion_words = 0
    for name, masked in posnoise_by_name.items():
        language = masked.language
        for stretch in stretches(masked):
            unit = unit_of(masked.source, stretch, _WIDEST, language)
            distortion_words += sum(token.is_word for token in unit.distortion)
            by_posnoise += _unlisted(name, masked, unit, unit.posnoise, word_list)
            by_distortion += _unlisted(name, masked, unit, unit.distortion, word_list)
    return Residue(
        {name: masked.source for name, masked in posnoise_by_name.items()},
        by_posnoise,
        sum(len(masked.words) for masked in posnoise_by_name.values()),
        sorted(by_distortion, key=_rank),
        distortion_words,
    )


def _unlisted(
    name: str, masked: MaskedText, unit: Unit, tokens: list[Token], word_list: WordList
) -> Iterator[Occurrence]:
    for token in tokens:
        if not (token.kept and token.is_word):
            continue
        word = masked.original(token)
        tagged = unit.posnoise_at(token.start)
        is_listed = bool(tagged.entry) or fold(word) in word_list
        is_name = may_be_name(word, tagged, masked.language)
        if is_name or not is_listed:
            yield Occurrence(word if is_name else word.lower(), name, token, is_name, is_listed)


def may_be_name(word: str, tagged: Token, language: Language) -> bool:
    return word in language.listed_names or (tagged.tag == "PROPN" and word[0].isupper())


def _rank(occurrence: Occurrence) -> int:
    return occurrence.token.rank or 0
