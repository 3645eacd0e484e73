"""Where a student's name stands in the paths of files that a teacher named.

A scheme takes one part of each path for the name. The one that matches most students is used.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cache, partial
from itertools import permutations
from pathlib import Path

from posnoise_core.documents.writer import Grounds, Writer, name_key
from posnoise_core.intake.listing import File

Scheme = Callable[[File], str]
# A shorter part of a name, such as a first name, matches by chance now and then.
_WHOLE_NAMES, _CLEARLY_MORE = 4, 1.5
_MOST_WORDS_REORDERED = 4


def schemes() -> list[Scheme]:
    """Return every scheme, the surest first: three folders, the file's name, parts of that."""
    parts = (
        *((None, None), (None, -1), (1, None), (None, 2), (1, 3)),
        *((None, 1), (1, 2), (-2, None), (-1, None)),
    )
    return [
        *(partial(_folder, depth) for depth in (1, 2, 3)),
        *(partial(_part_of_name, slice(*part)) for part in parts),
        lambda file: stem(file).rstrip("0123456789_- "),
        partial(_folder, 0),
    ]


def best(matches: Callable[[Scheme], int]) -> Scheme:
    chosen, most = schemes()[0], 0
    for at, scheme in enumerate(schemes()):
        if (count := matches(scheme)) > most * (1 if at < _WHOLE_NAMES else _CLEARLY_MORE):
            chosen, most = scheme, count
    return chosen


def best_for(files: Sequence[File], wanted: Set[str]) -> Scheme:
    """Return the scheme that finds most of `wanted`, the `loose_key`s of the other side's names."""
    return best(lambda scheme: len(loose_keys(map(scheme, files)) & wanted))


def writer_at(name: str, file: File) -> Writer:
    """Return the writer whom a scheme found, with the folder or the file as the account."""
    if name in (folders := list(map(unnumbered, file.parts[:-1]))):
        return Writer(name, Grounds.FOLDER, "/".join(file.parts[: folders.index(name) + 1]))
    return Writer(name or stem(file), Grounds.FILE_NAME, "/".join(file.parts))


def exact_key(name: str) -> str:
    return name_key(name.replace("_", " "))


def loose_keys(names: Iterable[str]) -> set[str]:
    """Return keys for counting matches. They lose the letters' order, so `spellings` decides."""
    return {"".join(sorted("".join(plain_words(name)))) for name in set(names)} - {""}


def spellings(name: str) -> set[str]:
    """Return the name in every order, without accents or spaces: Canvas writes "oakred"."""
    words = plain_words(name)
    orders = permutations(words) if len(words) <= _MOST_WORDS_REORDERED else [tuple(words)]
    return set(map("".join, orders)) - {""}


def plain_words(name: str) -> list[str]:
    """Return the words and numbers in a name, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


@cache
def listed_words(title: str) -> frozenset[str]:
    """Return the "given" or the "family" names, or the words for "documents"."""
    lists = tomllib.loads(Path(__file__).with_name("name_words.toml").read_text("utf-8"))
    return frozenset(lists[title].split())


def unnumbered(name: str) -> str:
    """Return the name without the number that told two uploads of one name apart."""
    return re.sub(r"^\(\d+\) ", "", name)


def stem(file: File) -> str:
    return unnumbered(file.path.stem)


def _folder(depth: int, file: File) -> str:
    return unnumbered(file.parts[depth]) if depth < len(file.parts) - 1 else stem(file)


def _part_of_name(part: slice, file: File) -> str:
    whole = stem(file)
    separator = next((s for s in (" - ", "_", " ") if s in whole), "-")
    name = separator.join(whole.split(separator)[part])
    # A year or a short number tells the essays apart. Any other is a student's.
    return "" if name != whole and re.fullmatch(r"\d{0,2}|(19|20)\d\d", name) else name
