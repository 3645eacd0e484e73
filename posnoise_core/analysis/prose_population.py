"""A population whose texts are prepared as a case's are. Experiments take the whole texts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property

from posnoise_core.analysis.preparation import mark, prose_of
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author
from posnoise_core.errors import isolating
from posnoise_core.languages import Language

_AUTHORS_OF_A_STOCK_PASSAGE = 3


@dataclass(frozen=True, eq=False)
class ProsePopulation(Population):
    language: Language

    @classmethod
    def of(cls, population: Population, language: Language) -> "ProsePopulation":
        return cls(population.name, population.authors, language)

    def impostors(self, case: Case) -> list[Author]:
        return self.prepared(super().impostors(case))

    def for_calibration(self, case: Case | None = None) -> list[Author]:
        return self.prepared(super().for_calibration(case))

    def prepared(self, authors: Iterable[Author]) -> list[Author]:
        """Return these authors with their prose alone, and without those who have none."""
        return [author for author in map(self._in_own_words, authors) if author.documents]

    @cached_property
    def stock(self) -> frozenset[int]:
        """The runs of words that are nobody's own, such as an essay prompt."""
        return self.runs_of_several(_AUTHORS_OF_A_STOCK_PASSAGE)

    @cached_property
    def _in_own_words(self) -> Callable[[Author], Author]:
        @cache  # each author is prepared once, when first needed
        def own_words(author: Author) -> Author:
            with isolating(f"The texts by {author.name}"):
                proses = map(prose_of, mark(author.documents, self.language, self.stock))
                return replace(author, documents=tuple(d for d in proses if d.text.strip()))

        return own_words
