"""What the styles are made of. Trees stand in for people's names."""

from collections.abc import Callable
from random import Random

Paragraphs = list[str]
Dress = Callable[[Paragraphs, Random], str]
Styles = dict[str, dict[str, Dress]]

_TREES = ["Alder", "Birch", "Cedar", "Hazel", "Juniper", "Larch", "Maple", "Rowan", "Spruce"]
_SUBJECTS = ["trade", "memory", "water", "labour", "rivers", "schooling", "credit", "harvests"]
_SAID = [
    "Could you possibly let me have the figures for {} before the end of the week?",
    "We have not heard anything more about {}, and I am beginning to wonder why.",
    "It would be a great help if somebody could look into {} while I am away.",
    "Nobody who has studied {} for long will suppose that the matter is a simple one.",
    "Whatever may be said of {}, it has never been the whole of the story.",
]


def name(rng: Random) -> str:
    return rng.choice(_TREES)


def subject(rng: Random) -> str:
    return rng.choice(_SUBJECTS)


def title(rng: Random) -> str:
    return f"The place of {subject(rng)} in the history of {subject(rng)}"


def title_case(rng: Random) -> str:
    return f"{subject(rng).title()} and the Rise of {subject(rng).title()}"


def year(rng: Random) -> int:
    return rng.randint(1970, 2023)


def said(rng: Random, sentences: int = 3) -> str:
    """Somebody else's words."""
    return " ".join(sentence.format(subject(rng)) for sentence in rng.sample(_SAID, sentences))


def body(paragraphs: Paragraphs) -> str:
    return "\n\n".join(paragraphs)


def above(block: Callable[[Random], str], gap: str = "\n\n") -> Dress:
    return lambda paragraphs, rng: block(rng) + gap + body(paragraphs)


def below(block: Callable[[Random], str]) -> Dress:
    return lambda paragraphs, rng: body([*paragraphs, block(rng)])


def amid(block: Callable[[Random], str]) -> Dress:
    def dress(paragraphs: Paragraphs, rng: Random) -> str:
        middle = (len(paragraphs) + 1) // 2
        return body([*paragraphs[:middle], block(rng), *paragraphs[middle:]])

    return dress


def each(change: Callable[[str, int, Random], str], gap: str = "\n\n") -> Dress:
    """`change` receives a paragraph and its number."""
    return lambda paragraphs, rng: gap.join(
        change(paragraph, number, rng) for number, paragraph in enumerate(paragraphs, start=1)
    )


def repeated(
    line: Callable[[int, Random], str], head: str = "", gap: str = "\n"
) -> Callable[[Random], str]:
    return lambda rng: head + gap.join(line(number, rng) for number in range(1, rng.randint(4, 7)))
