"""Long work reports the share done and what it is doing. The callback cancels it by raising."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[float, str], None]
_Item = TypeVar("_Item")


def silent(share: float, doing: str) -> None:
    pass


def between(progress: Progress, start: float, end: float, doing: str = "") -> Progress:
    """Return the progress callback of a stage that fills the whole from `start` to `end`."""
    return lambda share, detail: progress(
        start + share * (end - start), ": ".join(filter(None, (doing, detail)))
    )


def part(progress: Progress, turn: int, turns: int, doing: str = "") -> Progress:
    """Return the progress callback of one of several equal stages."""
    return between(progress, turn / turns, (turn + 1) / turns, doing)


def tracked(items: Sequence[_Item], progress: Progress, doing: str = "") -> Iterator[_Item]:
    for done, item in enumerate(items):
        progress(done / len(items), doing)
        yield item
