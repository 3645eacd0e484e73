"""The question that verification answers: did the author of the known texts write this one?"""

from dataclasses import dataclass

from posnoise_core.texts.reading import Document


@dataclass(frozen=True)
class Case:
    questioned: Document
    known: tuple[Document, ...]
