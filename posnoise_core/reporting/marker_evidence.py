"""The table of markers, and what a reader must know of it."""

from collections.abc import Iterator

from posnoise_core.analysis.markers.table import MOST_COLUMNS, Marker, Markers
from posnoise_core.plurals import counted
from posnoise_core.reporting.blocks import Block, Cell, Heading, Paragraph, Table

BESIDE_THE_RATIO = (
    "Markers are read from the unmasked prose by rule, in any letter case. They stand beside the "
    "ratio and never enter it. Some, such as spacing, are also among its patterns, so they are no "
    "second witness. A spell checker or a keyboard can add or remove them. Check each in its "
    "context."
)


def blocks(markers: Markers | None) -> Iterator[Block]:
    if not markers:
        return
    yield Heading("Markers")
    yield Paragraph(BESIDE_THE_RATIO)
    yield Paragraph(by_chance(markers))
    if markers["listed"]:
        yield table(markers)
        yield Paragraph(explained(markers), is_small=True)
    if len(markers["writers"]) > MOST_COLUMNS:
        every = table(markers, len(markers["writers"]))
        yield Table("Markers of all", every.header, every.rows, is_printed=False)


def by_chance(markers: Markers) -> str:
    writers = list(zip(markers["writers"], markers["shared"], markers["by_chance"], strict=True))
    is_unusual = any(shared > most for _, shared, (_, most) in writers)
    chance = "" if is_unusual else " So the number that is shared here may well be chance."
    if len(writers) == 1:
        ((_, shared, (typical, most)),) = writers
        return (
            f"The known texts share {counted(shared, 'marker')} with the questioned text. A "
            f"stranger with as much text typically shares {typical}, and at most one in ten shares "
            f"more than {most}.{chance}"
        )
    each = "; ".join(f"{n}: {shared} ({t}, {m})" for n, shared, (t, m) in writers[:MOST_COLUMNS])
    return (
        f"Markers shared with the questioned text: {each}. In brackets are how many a stranger "
        f"with as much text typically shares, and the most that nine strangers in ten do.{chance}"
    )


def table(markers: Markers, columns: int = MOST_COLUMNS) -> Table:
    others = markers["other_writers"]
    rows: list[list[Cell]] = [
        [
            one["form"],
            one["kind"].capitalize(),
            *(_cell(one, side) for side in range(len(one["counts"][: columns + 1]))),
            *([f"{one['other_writers']} of {others}"] if others else []),
        ]
        for one in markers["listed"]
    ]
    header = ["Form", "Kind", "Questioned", *markers["writers"][:columns]]
    return Table("Markers", [*header, *(["Other writers who use it"] if others else [])], rows)


def explained(markers: Markers) -> str:
    rarity = "Add texts by other writers to see how common each form is in texts of this kind. "
    return (
        "Shared forms come first, and then those that differ. A cell has the uses, and in brackets "
        "any way of writing it that this side prefers, with its uses. "
        + ("" if markers["other_writers"] else rarity)
        + (
            f"Not listed, as too rare to tell, or for lack of room: {markers['unlisted']:,}."
            if markers["unlisted"]
            else ""
        )
    ).strip()


def _cell(marker: Marker, side: int) -> str:
    count, preferred = marker["counts"][side], marker["prefers"][side]
    has_other = preferred and preferred[1] > count
    return (
        f"{count:,} ({preferred[0]}: {preferred[1]:,})" if preferred and has_other else f"{count:,}"
    )
