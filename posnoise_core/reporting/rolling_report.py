"""What a scan says of several candidates along a document."""

from collections import Counter
from collections.abc import Iterator

from posnoise_core.analysis.scan.places import where, word_range
from posnoise_core.analysis.scan.rolling import Attributed, Rolling
from posnoise_core.calibration import scale
from posnoise_core.reporting import figures
from posnoise_core.reporting.blocks import Block, Cell, Figure, Paragraph, Table

BANDS = (
    "A band for each candidate. Amber speaks for them against the others, and teal against them. "
    "The deeper the colour, the stronger the ratio."
)
ASSUMED = (
    "Each stretch is ranked as a questioned text of its own. A ratio against the others assumes "
    "that one of the candidates wrote the stretch: someone comes first also where none did. "
    "Stretches of one document tend to err the same way, so never multiply their ratios."
)
_NAMED_IN_HEADLINE, _LONGEST_NAME = 3, 40


def headline(rolling: Rolling) -> str:
    stretches = rolling["stretches"]
    if all(one["reason"] for one in stretches):
        return "Cannot choose among the candidates"
    counts = Counter(one["favourite"] for one in stretches if one["favourite"]).most_common()
    parts = [f"to {name[:_LONGEST_NAME]} in {count}" for name, count in counts[:_NAMED_IN_HEADLINE]]
    if others := sum(count for _, count in counts[_NAMED_IN_HEADLINE:]):
        parts.append(f"to others in {others}")
    by_none = sum(one["is_by_none"] for one in stretches)
    against_all = f"; in {by_none}, it speaks against each" if by_none else ""
    if not parts:
        return f"The style singles out no candidate in any stretch{against_all}"
    return (
        f"If one of them wrote each stretch, the style points {', '.join(parts)} of "
        f"{len(stretches)}{against_all}"
    )


def remarks(rolling: Rolling) -> list[str]:
    return [f"{one['name']}: {text}" for one in rolling["candidates"] for text in one["remarks"]]


def names(rolling: Rolling) -> list[str]:
    return [one["name"] for one in rolling["candidates"]]


def edges(rolling: Rolling) -> list[int]:
    """Return the word that opens each stretch, and then the document's length."""
    last = rolling["stretches"][-1]
    starts = [one["start"]["word"] for one in rolling["stretches"]]
    return [*starts, last["start"]["word"] + last["words"]]


def ratios(rolling: Rolling) -> list[list[float]]:
    """Return a row of log10 ratios against the others for each candidate."""
    by_stretch = (one["candidates"] for one in rolling["stretches"])
    return [[fit["log10_lr_rivals"] or 0 for fit in row] for row in zip(*by_stretch, strict=True)]


def table(rolling: Rolling, name: str = "Among the candidates") -> Table:
    def cells(one: Attributed) -> list[Cell]:
        opening = ": ".join(filter(None, (where(one["start"]), f"{one['start']['opening']}…")))
        first = max(one["candidates"], key=lambda fit: fit["log10_lr_rivals"] or 0)
        both = (first["log10_lr_rivals"], first["log10_lr"]) if one["favourite"] else (None, None)
        written = ("" if ratio is None else scale.written(ratio) for ratio in both)
        return [word_range(one["start"], one["words"]), opening, _result(one), *written]

    header = ["Words", "Starts", "Points to", "Ratio against the others", "Ratio against anyone"]
    return Table(name, header, list(map(cells, rolling["stretches"])))


def picture(rolling: Rolling) -> Figure:
    labels = [
        name[:_LONGEST_NAME] if figures.can_draw(name) else f"Candidate {at}"
        for at, name in enumerate(names(rolling), start=1)
    ]
    return figures.candidate_bands(labels, edges(rolling), ratios(rolling), BANDS)


def blocks(rolling: Rolling, number: int) -> Iterator[Block]:
    listed = "; ".join(f"{at}. {name}" for at, name in enumerate(names(rolling), start=1))
    yield Paragraph(listed, "The candidates.")
    yield table(rolling, f"Among the candidates {number}")
    yield Paragraph(ASSUMED, is_small=True)


def _result(stretch: Attributed) -> str:
    if stretch["reason"]:
        return f"Cannot assess. {stretch['reason']}"
    return stretch["favourite"] or ("None of them" if stretch["is_by_none"] else "Undecided")
