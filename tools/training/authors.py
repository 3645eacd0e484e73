"""The training authors, masked once and kept in `.cache/`.

Delete that folder after changing the corpora, or how texts are read or masked.
"""

import pickle
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.calibration.trials import TrialAuthor, distinct_openings
from posnoise_core.corpora import examples
from posnoise_core.documents.document import Author
from posnoise_core.documents.typography import homogenise
from posnoise_core.languages import Language
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.tokens import Tokens
from posnoise_core.outputs import write_files
from tools import data

_CACHE = Path(__file__).parents[2] / ".cache"
_Value = TypeVar("_Value")
Authors = list[TrialAuthor[Tokens]]
_MOST_WORDS, _ERAS = 50_000, 4


def cached(name: str, make: Callable[[], _Value]) -> _Value:
    """Return what `make` returns, from `.cache/` if it was made before."""
    if not (path := _CACHE / f"{name}.pickle").exists():
        write_files({path: pickle.dumps(make())})
    value: _Value = pickle.loads(path.read_bytes())
    return value


@lru_cache(maxsize=6)
def masked(genre: str) -> Authors:
    language = data.language_in(genre)
    return cached(f"masked/{genre}", lambda: _masked(data.population(genre).authors, language))


def masked_by_kind(name: str) -> dict[str, Authors]:
    def mask() -> dict[str, Authors]:
        by_kind = data.authors_by_kind(name, "train")
        return {kind: _masked(authors, data.ENGLISH) for kind, authors in by_kind.items()}

    return cached(f"masked/{name}", mask)


def eras() -> list[list[Tokens]]:
    """Return the presidents' addresses by era. They have staff, so no author is named."""
    texts = [Tokens.read(Tagger(data.ENGLISH)(homogenise(text))) for text in examples.closings()]
    size = -(-len(texts) // _ERAS)
    return [texts[start : start + size] for start in range(0, len(texts), size)]


def _masked(authors: Sequence[Author], language: Language) -> Authors:
    tagger, population, masked_authors = (
        Tagger(language),
        ProsePopulation("", authors, language),
        [],
    )
    for author in population.prepared(population.apart_from([])):
        texts = (homogenise(one.text) for one in distinct_openings(author, _MOST_WORDS))
        tokens = (Tokens.read(tagger(text)).numbered(at) for at, text in enumerate(texts))
        masked_authors.append(TrialAuthor(tuple(filter(len, tokens)), author.topic, author.name))
    return [author for author in masked_authors if author.size >= 200]
