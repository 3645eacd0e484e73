"""POSNoise (Halvani and Graner 2021, Algorithm 1): replace topic words by their part of speech."""

import unicodedata
from functools import cache

from posnoise_core.languages import Language
from posnoise_core.masking import numerals
from posnoise_core.masking.masked_text import MaskedText, Reason, Token
from posnoise_core.masking.tagging.tagger import TaggedText
from posnoise_core.masking.word_list import WordList, built_in_list, fold

SYMBOLS = {
    Reason.NOUN: "#",
    Reason.PROPER_NOUN: "§",
    Reason.VERB: "Ø",
    Reason.ADJECTIVE: "@",
    Reason.ADVERB: "©",
    Reason.NUMERAL: "µ",
    Reason.SYMBOL: "$",
    Reason.OTHER: "¥",
}
_REASON_OF_TAG = {
    "NOUN": Reason.NOUN,
    "PROPN": Reason.PROPER_NOUN,
    "VERB": Reason.VERB,
    "AUX": Reason.VERB,
    "ADJ": Reason.ADJECTIVE,
    "ADV": Reason.ADVERB,
    "NUM": Reason.NUMERAL,
    "SYM": Reason.SYMBOL,
    "X": Reason.OTHER,
    "INTJ": Reason.INTERJECTION,
}
# Table 2's symbols and their kin. Left alone, several would pass for masks.
_SIGNS = frozenset("#%‰§@©®")


def posnoise(tagged: TaggedText, word_list: WordList | None = None) -> MaskedText:
    source, language = tagged.source, tagged.language
    numbered_things = language.numerals.numbered_things
    if word_list is None:
        word_list = built_in_list(language)
    words = [source[token.start : token.end] for token in tagged.tokens]
    folded = {word: fold(word) for word in set(words)}
    entries = word_list.match([folded[word] for word in words], tagged.tokens)

    @cache  # a text repeats itself, and this cache ends with the call
    def decide(
        word: str, tag: str, entry: str, is_numbered: bool
    ) -> tuple[Reason, str | None, str, str]:
        if numerals.is_roman(word, tag, language, is_numbered=is_numbered):
            reason, entry = Reason.NUMERAL, ""
        elif entry:
            reason = word_list.category(entry, tag)
        elif folded[word] in language.contraction_endings:
            reason, entry = Reason.CONTRACTION, folded[word]
        else:
            reason = _unlisted_reason(folded[word], tag, language)
        return reason, SYMBOLS.get(reason), tag, entry

    tokens, previous = [], ""
    for (start, end, tag, is_address, _), word, entry in zip(
        tagged.tokens, words, entries, strict=True
    ):
        if is_address:
            tokens.append(Token(start, end, _REASON_OF_TAG[tag], SYMBOLS[_REASON_OF_TAG[tag]], tag))
        else:
            tokens.append(Token(start, end, *decide(word, tag, entry, previous in numbered_things)))
        previous = word
    return MaskedText(source, tuple(tokens), language)


def _unlisted_reason(word: str, tag: str, language: Language) -> Reason:
    if word in language.numerals.number_words:
        return Reason.NUMBER_WORD
    if numerals.is_figure(word):
        return Reason.NUMERAL
    by_tag = _REASON_OF_TAG.get(tag, Reason.WORD_CLASS)
    if numerals.has_digit(word):
        return by_tag if by_tag in SYMBOLS else Reason.NUMERAL
    if any(character.isalpha() for character in word):
        is_clitic = word.startswith("-") and tag == "PRON"
        return by_tag if by_tag in SYMBOLS or is_clitic or language.keeps_unlisted else Reason.OTHER
    if word in _SIGNS or unicodedata.category(word[0]) == "Sc":
        return Reason.SYMBOL
    is_punctuation = all(c in "<>`" or unicodedata.category(c)[0] == "P" for c in word)
    return by_tag if by_tag in SYMBOLS and not is_punctuation else Reason.PUNCTUATION
