"""From a case to what a method reads: homogenised, masked, and with its impostors."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.pairing import take_words
from posnoise_core.corpora.population import Population, shuffle_key
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.typography import homogenise
from posnoise_core.errors import OUR_FAULT, TextError
from posnoise_core.masking.maskings import Masking, map_texts
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.masked_case import Example, Impostor, MaskedCase
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.tokens import Tokens
from posnoise_core.progress import Progress, silent
from posnoise_core.workers import IN_PROCESS, Workers

_WORDS_PER_IMPOSTOR = 3000
# A masked text is small. What the methods derive from it is a hundred times larger.
_MOST_MASKED_BYTES, _MOST_PASSAGES = 20_000_000, 200
_BYTES_PER_TOKEN = 100


class _Masked(NamedTuple):
    text: str
    tokens: Tokens | None = None


_FAILED = _Masked("")


def homogenised(case: Case) -> Case:
    """Return the case in plain typography. A known text that is then there twice counts once."""
    known = {homogenise(document.text): document.name for document in case.known}
    return replace(
        case,
        questioned=Document(case.questioned.name, homogenise(case.questioned.text)),
        known=tuple(Document(name, text) for text, name in known.items()),
    )


class Masker:
    """Masks each distinct text once, and an impostor only when a case first needs them."""

    def __init__(
        self,
        masking: Masking,
        tagger: Tagger,
        workers: Workers = IN_PROCESS,
        *,
        with_tags: bool = False,
    ) -> None:
        """With `with_tags`, keep the POSNoise tags for the methods that read them."""
        self.masking, self._workers = masking, workers
        self._mask = partial(_with_tags, tagger) if with_tags else partial(_plain, masking, tagger)
        self._masked: dict[bytes, _Masked] = {}
        self._passage = lru_cache(maxsize=_MOST_PASSAGES)(Passage)
        self._impostors: dict[Author, Impostor] = {}

    def case(self, case: Case, population: Population | None = None) -> MaskedCase:
        return self.cases([case], population)[0]

    def cases(
        self, cases: Iterable[Case], population: Population | None, progress: Progress = silent
    ) -> list[MaskedCase]:
        plain = list(map(homogenised, cases))
        impostors = [population.impostors(case) if population else [] for case in plain]
        wanted = dict.fromkeys(author for authors in impostors for author in authors)
        samples = {author: _sample(author) for author in wanted if author not in self._impostors}
        texts = [document.text for case in plain for document in case.documents]
        masked = self._look_up(
            [*texts, *(t for sample in samples.values() for t in sample)], progress
        )
        for author, sample in samples.items():
            if any(masked[text] is _FAILED for text in sample):
                raise TextError(f"The reference texts by {author.name} {OUR_FAULT}. Take them out.")
            self._impostors[author] = Impostor(
                author.name, Passage(" ".join(masked[text].text for text in sample))
            )
        return [
            MaskedCase(
                self._passage(*masked[case.questioned.text]),
                tuple(self._passage(*masked[document.text]) for document in case.known),
                tuple(self._impostors[author] for author in authors),
                next((d.name for d in case.documents if masked[d.text] is _FAILED), None),
            )
            for case, authors in zip(plain, impostors, strict=True)
        ]

    def examples(
        self, corpus: Corpus, population: Population | None, progress: Progress = silent
    ) -> list[Example]:
        cases = self.cases(corpus.cases, population, progress)
        return [
            Example(case, same, corpus.name)
            for case, same in zip(cases, corpus.same_author, strict=True)
        ]

    def _look_up(self, texts: Sequence[str], progress: Progress) -> dict[str, _Masked]:
        sizes = (
            len(m.text) + _BYTES_PER_TOKEN * len(m.tokens or ()) for m in self._masked.values()
        )
        if sum(sizes) > _MOST_MASKED_BYTES:
            self._masked.clear()
        keys = {text: hashlib.sha256(text.encode("utf-8", "replace")).digest() for text in texts}
        new = [text for text, key in keys.items() if key not in self._masked]
        for text, masked in zip(
            new, map_texts(self._mask, new, self._workers, progress), strict=True
        ):
            self._masked[keys[text]] = masked or _FAILED
        return {text: self._masked[key] for text, key in keys.items()}


def _plain(masking: Masking, tagger: Tagger, text: str) -> _Masked:
    return _Masked(masking.apply(text, tagger))


def _with_tags(tagger: Tagger, text: str) -> _Masked:
    tokens = Tokens.read(tagger(text))
    return _Masked(tokens.text.lstrip(), tokens)


def _sample(author: Author) -> list[str]:
    documents = take_words(sorted(author.documents, key=shuffle_key), _WORDS_PER_IMPOSTOR)
    return [homogenise(document.text) for document in documents]
