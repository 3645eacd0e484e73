"""POSNoise (Halvani and Graner 2021, Algorithm 1): replace topic words by their part of speech."""

import unicodedata

from posnoise_core import english
from posnoise_core.masking import numerals
from posnoise_core.masking.masked_text import MaskedText, Reason, Token
from posnoise_core.masking.tagger import TaggedText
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
    if word_list is None:
        word_list = built_in_list()
    words = [tagged.source[token.start : token.end] for token in tagged.tokens]
    folded = [fold(word) for word in words]
    entries = word_list.match(folded, tagged.tokens)
    tokens = []
    for index, token in enumerate(tagged.tokens):
        word, entry = words[index], entries[index]
        if token.is_address:
            reason, entry = _REASON_OF_TAG[token.tag], ""
        elif numerals.is_roman(word, token.tag, previous=words[index - 1] if index else ""):
            reason, entry = Reason.NUMERAL, ""
        elif entry:
            reason = word_list.category(entry, token.tag)
        elif folded[index] in english.CONTRACTION_ENDINGS:
            reason, entry = Reason.CONTRACTION, folded[index]
        else:
            reason = _unlisted_reason(folded[index], token.tag)
        tokens.append(Token(token.start, token.end, reason, SYMBOLS.get(reason), token.tag, entry))
    return MaskedText(tagged.source, tuple(tokens))


def _unlisted_reason(word: str, tag: str) -> Reason:
    if word in english.NUMBER_WORDS:
        return Reason.NUMBER_WORD
    if numerals.is_figure(word):
        return Reason.NUMERAL
    by_tag = _REASON_OF_TAG.get(tag, Reason.WORD_CLASS)
    if numerals.has_digit(word):
        return by_tag if by_tag in SYMBOLS else Reason.NUMERAL
    if any(character.isalpha() for character in word):
        return by_tag
    if word in _SIGNS or unicodedata.category(word[0]) == "Sc":
        return Reason.SYMBOL
    is_punctuation = all(c in "<>`" or unicodedata.category(c)[0] == "P" for c in word)
    return by_tag if by_tag in SYMBOLS and not is_punctuation else Reason.PUNCTUATION
