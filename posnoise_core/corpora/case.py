"""The question that verification answers: did the author of the known texts write this one?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from posnoise_core.documents.document import Document


@dataclass(frozen=True)
class Case:
    questioned: Document
    known: tuple[Document, ...]
    name: str = ""
    authors: tuple[str, ...] = ()
    """Who wrote its texts, where a corpus says so. It only serves to keep them from impostors."""

    @property
    def documents(self) -> tuple[Document, ...]:
        return (self.questioned, *self.known)

    @property
    def words(self) -> tuple[int, int]:
        """Return the number of words in the questioned text, and in the known ones."""
        questioned, *known = (len(document.text.split()) for document in self.documents)
        return questioned, sum(known)


class OnDemand(Sequence[Case]):
    """Cases that are read each time they are asked for, and so take no memory."""

    def __init__(self, readers: Sequence[Callable[[], Case]]) -> None:
        self._readers = readers

    def __len__(self) -> int:
        return len(self._readers)

    def __getitem__(self, at: Any) -> Any:
        return OnDemand(self._readers[at]) if isinstance(at, slice) else self._readers[at]()


@dataclass(frozen=True, eq=False)
class Corpus:
    name: str
    cases: Sequence[Case]
    same_author: Sequence[bool]
    is_paired_here: bool = False
    """Whether we made its cases from an author collection, and so used each text twice."""

    @property
    def sample(self) -> Iterator[Document]:
        """Yield a text of each case, read only when it is asked for."""
        return (case.questioned for case in self.cases)

    def subset(self, kept: Sequence[int]) -> "Corpus":
        cases, truth = [self.cases[at] for at in kept], [self.same_author[at] for at in kept]
        return Corpus(self.name, cases, truth)
