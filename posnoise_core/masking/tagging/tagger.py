"""Tokens and Universal POS tags from spaCy, as spans of the untouched source text."""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from posnoise_core.documents.typography import straighten_apostrophes
from posnoise_core.errors import ModelError
from posnoise_core.languages import Language
from posnoise_core.masking.tagging.addresses import Address, find_addresses
from posnoise_core.masking.tagging.model_folder import DownloadProgress, locate_model
from posnoise_core.masking.tagging.pipeline import Pipeline

# spaCy's tokeniser is quadratic in the length of a run without spaces.
_LONGEST_WORD = 100
_WITH_APOSTROPHE = re.compile(r"(?<![\w'])\w++(?:'\w+)+")
_PIPELINES: dict[Language, Pipeline] = {}
_LOADING = threading.Lock()


class TaggedToken(NamedTuple):
    start: int
    end: int
    tag: str
    is_address: bool = False
    fine_tag: str = ""
    """A tag that also gives the form, such as the tense. See a language's `forms.toml`."""


@dataclass(frozen=True)
class TaggedText:
    source: str
    tokens: tuple[TaggedToken, ...]
    language: Language


class Tagger:
    """Safe to share between threads. The model is loaded on first use, once for the process."""

    def __init__(
        self,
        language: Language,
        *,
        texts_kept: int | None = 0,
        on_download: DownloadProgress = lambda share: None,
    ) -> None:
        """Set up a tagger that caches `texts_kept` tagged texts, or all if that is None."""
        self.language, self._on_download = language, on_download
        self._remembered = lru_cache(texts_kept)(self._tag)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle only the language. Another process loads the model for itself."""
        return Tagger, (self.language,)

    def load(self) -> Pipeline:
        with _LOADING:
            if self.language not in _PIPELINES:
                folder = locate_model(self.language, self._on_download)
                _PIPELINES[self.language] = _pipeline_in(folder, self.language)
            return _PIPELINES[self.language]

    def __call__(self, text: str) -> TaggedText:
        return self._remembered(text)

    def _tag(self, text: str) -> TaggedText:
        pipeline, spelling = self.load(), straighten_apostrophes(text)
        spelling = _WITH_APOSTROPHE.sub(partial(_usual_case, pipeline), spelling)
        addresses = find_addresses(spelling)
        tokens, end, has_clitics = [], 0, self.language.has_clitics
        for block in pipeline(_words(spelling, addresses)):
            for word, tag, fine_tag in zip(*block, strict=True):
                start = spelling.index(word.partition(" ")[0], end)
                end = (
                    start + len(word) if " " not in word else _end_of_spaced(word, spelling, start)
                )
                if has_clitics and (at := self.language.clitic_at(word, tag)):
                    tokens.append(TaggedToken(start, start + at, tag, False, fine_tag))
                    start, tag, fine_tag = start + at, "PRON", "POS=PRON"
                tokens.append(TaggedToken(start, end, tag, False, fine_tag))
        merged = _merge_addresses(tokens, addresses) if addresses else tokens
        return TaggedText(text, tuple(merged), self.language)


def _pipeline_in(folder: Path, language: Language) -> Pipeline:
    try:
        return Pipeline(folder, language)
    except Exception as error:  # a damaged file can fail in any of spaCy's readers
        raise ModelError(
            f"{folder}: the tagger model is damaged ({type(error).__name__}). "
            "Delete that copy and fetch or copy the model again."
        ) from error


def _end_of_spaced(token: str, text: str, start: int) -> int:
    """Return where a token such as "EE. UU." ends, whatever white space the text has in it."""
    for word in token.split():
        start = text.index(word, start) + len(word)
    return start


def _usual_case(pipeline: Pipeline, match: re.Match[str]) -> str:
    """Return the word in a case that spaCy splits: "Don't" or "don't", but not "DON'T"."""
    word = match[0]
    usual = word[0] + word[1:].lower()
    return usual if usual in pipeline.special_cases else word


def _words(text: str, addresses: list[Address]) -> list[str]:
    """Split at white space and at the edges of addresses, so that layout changes no tag."""
    edges = [0, *(edge for address in addresses for edge in address[:2]), len(text)]
    words = [word for start, end in pairwise(edges) for word in text[start:end].split()]
    if max(map(len, words), default=0) <= _LONGEST_WORD:
        return words
    return [w[at : at + _LONGEST_WORD] for w in words for at in range(0, len(w), _LONGEST_WORD)]


def _merge_addresses(tokens: list[TaggedToken], addresses: list[Address]) -> Iterator[TaggedToken]:
    starting_at = {address.start: address for address in addresses}
    merged_until = 0
    for token in tokens:
        if address := starting_at.get(token.start):
            merged_until = address.end
            tag, fine_tag = ("PROPN", "NNP") if address.is_handle else ("X", "ADD")
            yield TaggedToken(address.start, address.end, tag, True, fine_tag)
        elif token.start >= merged_until:
            yield token
