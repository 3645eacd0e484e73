"""Where a student's name stands in the paths of files that a teacher named.

A scheme takes one part of each path for the name. The one that matches most students is used.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence, Set
from functools import partial
from itertools import permutations
from pathlib import PurePosixPath

from posnoise_core.corpora.items import Item
from posnoise_core.intake.collection import name_key

Scheme = Callable[[Item], str]
# A shorter part of a name, such as a first name, matches by chance now and then.
_WHOLE_NAMES, _CLEARLY_MORE = 4, 1.5
_MOST_WORDS_REORDERED = 4


def schemes() -> list[Scheme]:
    """The surest first: three folders and the file's whole name, and then parts of that."""
    parts = ((None, None), (None, -1), (1, None), (None, 2), (None, 1), (-2, None), (-1, None))
    return [
        *(partial(_folder, depth) for depth in (1, 2, 3)),
        *(partial(_of_file_name, slice(*part)) for part in parts),
        lambda item: item.stem.rstrip("0123456789_- "),
        partial(_folder, 0),
    ]


def best(matches: Callable[[Scheme], int]) -> Scheme:
    chosen, most = schemes()[0], 0
    for at, scheme in enumerate(schemes()):
        if (count := matches(scheme)) > most * (1 if at < _WHOLE_NAMES else _CLEARLY_MORE):
            chosen, most = scheme, count
    return chosen


def best_for(items: Sequence[Item], wanted: Set[str]) -> Scheme:
    """`wanted` has the `loose_key` of each name that the other side has."""
    return best(lambda scheme: len(loose_keys(map(scheme, items)) & wanted))


def place_of(name: str, item: Item) -> str:
    """The folder that has this name, or else the file. Two places may be two students."""
    depth = next((at for at in range(len(item.parts) - 1) if _folder(at, item) == name), None)
    return "/".join(item.parts[: None if depth is None else depth + 1])


def exact_key(name: str) -> str:
    return name_key(name.replace("_", " "))


def loose_keys(names: Iterable[str]) -> set[str]:
    """For counting matches. The order of letters is lost, so `spellings` has the last word."""
    return {"".join(sorted("".join(_words(name)))) for name in set(names)} - {""}


def spellings(name: str) -> set[str]:
    """Without accents and spaces, and in any order: Canvas writes "Red Oak" as "oakred"."""
    words = _words(name)
    orders = permutations(words) if len(words) <= _MOST_WORDS_REORDERED else [tuple(words)]
    return set(map("".join, orders)) - {""}


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _folder(depth: int, item: Item) -> str:
    if depth >= len(item.parts) - 1:
        return item.stem
    folder = item.parts[depth]
    return PurePosixPath(folder).stem if folder.lower().endswith(".zip") else folder


def _of_file_name(part: slice, item: Item) -> str:
    separator = next((s for s in (" - ", "_", " ") if s in item.stem), "-")
    name = separator.join(item.stem.split(separator)[part])
    # A year or a short number tells the essays apart. Any other is a student's.
    return "" if name != item.stem and re.fullmatch(r"\d{0,2}|(19|20)\d\d", name) else name
