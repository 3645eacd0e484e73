"""Anything given that is not a single text: a class's files, candidates, a corpus, a model."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from uuid import uuid4

from posnoise_core.corpora.population import Population
from posnoise_core.intake.writers import candidates, matching
from posnoise_core.intake.writers.authors import reference_authors
from posnoise_core.intake.writers.matching import Match
from posnoise_core.intake.writers.name_schemes import unnumbered
from posnoise_core.intake.writers.table import Corrections
from posnoise_core.plurals import counted
from posnoise_core.workspace.class_book import ClassBook

_NAMES_IN_A_TITLE = 3
NamedBytes = tuple[str, bytes]


def new_id() -> str:
    return uuid4().hex[:16]


@dataclass(frozen=True, eq=False)
class Upload:
    """It holds files, writers as they were read, or a class's book.

    Each change gives it a new id.
    """

    title: str
    files: tuple[NamedBytes, ...] = ()
    authors: Population | None = None
    notices: tuple[str, ...] = ()
    id: str = field(default_factory=new_id)
    matches: tuple[Match, ...] = ()
    """What the authors were made from. Those of a saved case have none."""
    are_candidates: bool = False
    last_change: str = ""
    """In words, for Undo."""
    book: ClassBook | None = None

    @property
    def writers(self) -> Sequence[Match]:
        return self.matches or matching.matches_of(self.authors.authors if self.authors else ())

    @property
    def items(self) -> list[str]:
        """The names of what can be removed from it."""
        return [name for name, _ in self.files] or [one.file for one in self.writers]

    @classmethod
    def of_writers(
        cls, title: str, matches: Sequence[Match], notices: Sequence[str], *, are_candidates: bool
    ) -> "Upload":
        if are_candidates:
            authors = candidates.candidates_of(matches)
            names = ", ".join(author.name for author in authors)[:300]
            title = f"{counted(len(authors), 'candidate')} ({names})"
        else:
            authors = reference_authors(matches)
        population = Population(title, authors) if authors else None
        return cls(title, (), population, tuple(notices), new_id(), tuple(matches), are_candidates)

    def with_files(self, given: Sequence[NamedBytes]) -> "Upload":
        """Return it with these added. Another file of a name that is taken gets a number."""
        files = dict(self.files)
        present = {*self.files, *((_unnumbered_path(name), data) for name, data in self.files)}
        for name, data in dict.fromkeys(given):
            folder, slash, own = name.rpartition("/")
            if (name, data) not in present:
                numbered = (f"{folder}{slash}({number}) {own}" for number in count(2))
                files[next(n for n in numbered if n not in files) if name in files else name] = data
        if len(files) == len(self.files):
            return self
        change = f"added {_title([name for name, _ in given])}"
        return Upload(_title(list(files)), tuple(files.items()), last_change=change)

    def with_writers(self, further: "Upload") -> "Upload":
        matches = matching.added(present := self.writers, further.matches)
        if len(matches) == len(present):
            return self
        if further.are_candidates and present:
            matches = candidates.doubting_shared_owners(candidates.doubting_flat_folders(matches))
        title = f"{self.title}, {further.title}"[:300] if present else further.title
        both = replace(further, title=title, notices=self.notices + further.notices)
        return both._remade(matches, f"added {further.title}")

    def corrected(self, corrections: Corrections) -> "Upload":
        return self._remade(matching.corrected(self.writers, corrections), "corrected the writers")

    def without(self, items: Collection[str]) -> "Upload | None":
        """Return it without these items, or None if none is left."""
        change = f"removed {_title(list(items), is_by_folder=False)}"
        if files := tuple(file for file in self.files if file[0] not in items):
            return Upload(_title([name for name, _ in files]), files, last_change=change)
        matches = [one for one in self.writers if one.file not in items]
        notices = tuple(n for n in self.notices if not any(item in n for item in items))
        return replace(self, notices=notices)._remade(matches, change) if matches else None

    def _remade(self, matches: Sequence[Match], change: str) -> "Upload":
        made = self.of_writers(
            self.title, matches, self.notices, are_candidates=self.are_candidates
        )
        return replace(made, last_change=change)


def _unnumbered_path(name: str) -> str:
    folder, slash, own = name.rpartition("/")
    return folder + slash + unnumbered(own)


def _title(names: Sequence[str], *, is_by_folder: bool = True) -> str:
    tops = list(dict.fromkeys(name.partition("/")[0] if is_by_folder else name for name in names))
    more = len(tops) - _NAMES_IN_A_TITLE
    return ", ".join(tops[:_NAMES_IN_A_TITLE]) + (f" and {more:,} more" if more > 0 else "")
