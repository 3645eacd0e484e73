"""A class, candidates, a set of texts and a joined text, made from presidents' addresses.

Each was picked because it shows its effect. Most sets of addresses are less clear.
"""

from functools import cache

from posnoise_core.corpora.examples import excerpt
from posnoise_core.documents.document import Document

Uploads = tuple[tuple[str, bytes], ...]
# The year of each one's new address. The two before it are the earlier work.
_CLASS = {
    "Washington": 1792,
    "Jefferson": 1804,
    "Madison": 1814,
    "Monroe": 1823,
    "Adams": 1827,
    "Polk": 1848,
    "Grant": 1873,
    "Cleveland": 1895,
    "Wilson": 1915,
    "Coolidge": 1927,
    "Hoover": 1932,
    "Truman": 1950,
    "Kennedy": 1963,
    "Reagan": 1986,
}
_GHOSTWRITTEN = {"Coolidge": "1911-Taft-1"}
CLASS_STORY = "Fourteen US presidents stand in for a class. Coolidge's new text is really Taft's."
CANDIDATES_STORY = "The questioned text is Wilson's address of 1914. Five presidents are suspected."
TEXTS_STORY = "Fourteen addresses by six US presidents. Their names are not used in the grouping."
JOINED_STORY = "The opening of an address by Wilson, and then that of one by Coolidge."


def _file(folder: str, year: int, president: str, words: int) -> tuple[str, bytes]:
    return f"{folder}/{president} {year}.txt", excerpt(f"{year}-{president}-1", words).text.encode()


@cache
def a_class() -> tuple[Uploads, Uploads]:
    """Return an example class: the new submissions, and the earlier work."""
    new = tuple(
        (f"new/{name}.txt", excerpt(_GHOSTWRITTEN.get(name, f"{year}-{name}-1"), 900).text.encode())
        for name, year in _CLASS.items()
    )
    years = ((name, year - back) for name, year in _CLASS.items() for back in (2, 1))
    return new, tuple(_file(f"earlier/{name}", year, name, 1000) for name, year in years)


@cache
def candidates() -> tuple[Document, Uploads]:
    firsts = {
        "Cleveland": 1893,
        "McKinley": 1897,
        "Wilson": 1915,
        "Harding": 1921,
        "Coolidge": 1923,
    }
    years = ((name, first + later) for name, first in firsts.items() for later in (0, 1))
    files = tuple(_file(f"suspects/{name}", year, name, 900) for name, year in years)
    return excerpt("1914-Wilson-1", 650), files


@cache
def texts() -> Uploads:
    counts = {"Madison": 3, "Grant": 3, "Kennedy": 3, "Coolidge": 3, "Wilson": 1, "Reagan": 1}
    years = ((name, _CLASS[name] - back) for name, count in counts.items() for back in range(count))
    return tuple(_file("texts", year, name, 900) for name, year in years)


@cache
def joined() -> Document:
    halves = (excerpt(address, 750).text for address in ("1914-Wilson-1", "1924-Coolidge-1"))
    return Document("Example: Wilson, then Coolidge", "\n\n".join(halves))
