"""From a case to what a verifier reads: homogenised, masked, and with its impostors."""

from dataclasses import replace

from posnoise_core.corpora.case import Author, Case, Corpus
from posnoise_core.corpora.pairing import take_words
from posnoise_core.corpora.reference import Reference, fingerprint
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagger import Tag
from posnoise_core.progress import Progress, silent, tracked
from posnoise_core.texts.reading import Document
from posnoise_core.texts.typography import homogenise
from posnoise_core.verifiers.contract import Example, Impostor, MaskedCase
from posnoise_core.verifiers.passage import Passage

_WORDS_PER_IMPOSTOR = 3000


def homogenised(case: Case) -> Case:
    """A known text that was given twice then counts once."""
    known = {homogenise(document.text): document.name for document in case.known}
    return replace(
        case,
        questioned=Document(case.questioned.name, homogenise(case.questioned.text)),
        known=tuple(Document(name, text) for text, name in known.items()),
    )


class Masker:
    """Masks each distinct text once, and a reference author only when a case first needs them."""

    def __init__(self, masking: Masking, tag: Tag) -> None:
        self.masking = masking
        self._tag = tag
        self._passages: dict[str, Passage] = {}
        self._impostors: dict[Author, Impostor] = {}

    def case(self, case: Case, reference: Reference | None = None) -> MaskedCase:
        case = homogenised(case)
        return MaskedCase(
            self._passage(case.questioned.text),
            tuple(self._passage(document.text) for document in case.known),
            tuple(map(self._impostor, reference.impostors(case))) if reference else (),
        )

    def examples(
        self, corpus: Corpus, reference: Reference | None, progress: Progress = silent
    ) -> list[Example]:
        cases = (self.case(case, reference) for case in tracked(corpus.cases, progress, "masking"))
        return [
            Example(case, same, corpus.name)
            for case, same in zip(cases, corpus.same_author, strict=True)
        ]

    def _passage(self, text: str) -> Passage:
        if text not in self._passages:
            self._passages[text] = Passage(self.masking.apply(text, self._tag))
        return self._passages[text]

    def _impostor(self, author: Author) -> Impostor:
        if author not in self._impostors:
            documents = take_words(sorted(author.documents, key=fingerprint), _WORDS_PER_IMPOSTOR)
            text = " ".join(self._passage(homogenise(d.text)).text for d in documents)
            self._impostors[author] = Impostor(author.name, Passage(text))
        return self._impostors[author]
