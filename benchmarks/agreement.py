"""How often our POSNoise writes what the authors' `posnoise` package writes, token by token."""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import posnoise as peer_package
import spacy

from posnoise_core.intake.reading import from_bytes
from posnoise_core.languages import Language, language_of
from posnoise_core.masking import numerals
from posnoise_core.masking.masked_text import MaskedText, Reason, Token
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.tagging.model_folder import locate_model
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.masking.word_list import WordList, built_in_list, parse_word_list
from tools.data import ENGLISH, corpus, genres_of, splits

AGREED = "agreed"
_TEXTS_PER_GENRE = 40


class PeerToken(NamedTuple):
    start: int
    end: int
    tag: str
    written: str


def authors_list(language: Language = ENGLISH) -> WordList:
    path = next(
        Path(peer_package.__file__).parent.glob(f"pattern_list/*_{language.code.title()}_*.txt")
    )
    return parse_word_list(from_bytes(path.name, path.read_bytes()))


def sample_texts(language: Language = ENGLISH) -> list[str]:
    texts = []
    for genre in splits("test") if language == ENGLISH else genres_of(language):
        cases = corpus(genre, "test").cases
        distinct = {document.text for case in cases for document in case.documents}
        texts += random.Random(0).sample(sorted(distinct), _TEXTS_PER_GENRE)
    return texts


def compare(texts: list[str], word_list: WordList, language: Language = ENGLISH) -> Counter[str]:
    """The peer's tokens, white space aside, counted as agreed or by kind of difference."""
    counts: Counter[str] = Counter()
    for text in texts:
        ours = posnoise(Tagger(language)(text), word_list)
        at = {index: token for token in ours.tokens for index in range(token.start, token.end)}
        for theirs in _peer_tokens(text, language):
            overlapping = list(dict.fromkeys(at[i] for i in range(theirs.start, theirs.end)))
            counts[_kind(ours, overlapping, theirs)] += 1
    return counts


@cache
def peer(language: Language = ENGLISH) -> Any:
    nlp = spacy.load(locate_model(language), disable=["parser", "ner"])
    return peer_package.POSNoise(nlp, language=peer_package.core.SpacyLanguage[language.name])


@cache
def _peer_tokens(text: str, language: Language) -> list[PeerToken]:
    def tokens() -> Iterator[PeerToken]:
        for kept, token in zip(*peer(language).pos_noise_(text), strict=True):
            written = (
                token.text if kept else peer(language).abbrev_pos_tags.get(token.pos_, token.text)
            )
            yield PeerToken(token.idx, token.idx + len(token), token.pos_, written)

    return [token for token in tokens() if not token.written.isspace() and token.tag != "SPACE"]


def _kind(ours: MaskedText, overlapping: list[Token], theirs: PeerToken) -> str:
    word, token = ours.source[theirs.start : theirs.end], overlapping[0]
    if theirs.written == word and all(token.kept for token in overlapping):
        return AGREED
    if (token.start, token.end) != (theirs.start, theirs.end):
        return "token boundaries and addresses"
    if token.mask == theirs.written:
        return AGREED
    if token.reason is Reason.PUNCTUATION:
        return "punctuation"
    if token.reason is Reason.SYMBOL:
        return "signs"
    if token.reason in (Reason.NUMERAL, Reason.NUMBER_WORD) or numerals.has_digit(word):
        return "numerals"
    if "’" in ours.source[max(0, token.start - 1) : token.end + 2]:
        return "curly apostrophes"
    return "tags" if token.tag != theirs.tag else "list entries"


if __name__ == "__main__":
    language = language_of(next(iter(sys.argv[1:]), "en"))
    sample = sample_texts(language)
    for label, chosen in (
        ("the authors' list", authors_list(language)),
        ("our list", built_in_list(language)),
    ):
        agreement = compare(sample, chosen, language)
        print(f"{label} ({len(chosen)} entries): {len(sample)} texts, {agreement.total():,} tokens")
        for kind, count in agreement.most_common():
            print(f"  {kind:32}{count / agreement.total():7.2%}")
