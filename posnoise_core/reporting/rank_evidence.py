"""What a choice among candidates rests on: their own texts, their habits, and a map."""

from collections.abc import Iterator

from posnoise_core.analysis.attribute.choice import Confusion
from posnoise_core.analysis.attribute.ranking import Among, Ranking
from posnoise_core.analysis.attribute.text_map import TextMap
from posnoise_core.calibration import scale
from posnoise_core.reporting import figures
from posnoise_core.reporting.blocks import Block, Cell, Heading, Paragraph, Table

HABITS_EXPLAINED = (
    "They were chosen for how much the two candidates differ, without regard to which way the "
    "questioned text then points. Each cell has the uses, and in brackets the rate per 1,000 words "
    "and punctuation marks. A topic word is one that the masking hides. How often amounts "
    "and names occur can still follow the subject, and a habit's absence from a short text tells "
    "little. The ratio rests on "
    "thousands of patterns, so do not count these rows as votes."
)
MAP_EXPLAINED = (
    "A distance is 1 less the cosine between two texts' departures from the mean of all that are "
    "drawn, in the masked patterns. The map shows the first two principal components. It is a "
    "picture of likeness, and no evidence beyond the ratios."
)
_BUILT_IN_CASES = (
    "Those cases are by the training authors of the sources that the model card lists, and each "
    "was scored by a model fitted without its source. The ratio against anyone has other cases. "
    "An interval is far wider than its count alone would give, because cases share authors and "
    "rates differ between sources."
)


def blocks(ranking: Ranking) -> Iterator[Block]:
    if not (among := ranking["among"]):
        return
    yield Heading("The ratio against the other candidates")
    yield Paragraph(basis(among))
    if among["confusion"]:
        yield confusion_table(among["confusion"])
    yield Heading("Habits that separate the first two", 2)
    if among["habits"]:
        yield Paragraph(HABITS_EXPLAINED)
        yield habit_table(ranking, among)
    else:
        yield Paragraph("None shows plainly in the counts.")


def basis(among: Among) -> str:
    own = (
        "Each of the candidates' texts was cut to the questioned text's length, left out of its "
        "writer's, and given to the candidate whom it fits best. That adjusts the ratios a little. "
        f"Without it, their limits would be {scale.between(among['built_in_bounds'])}."
        if among["confusion"]
        else "No candidate has two texts to try the method on, so this rests on those cases alone."
    )
    limits = f"Ratios are held within {scale.between(among['bounds'])}."
    return f"{among['track_record']} {_BUILT_IN_CASES} {limits} {own}"


def confusion_table(confusion: Confusion) -> Table:
    names = confusion["names"]
    rows: list[list[Cell]] = [
        [n, *c] for n, c in zip(names, confusion["counts"], strict=True) if any(c)
    ]
    return Table("Own texts", ["A text by", *(f"Given to {name}" for name in names)], rows)


def habit_table(ranking: Ranking, among: Among) -> Table:
    names = [row["name"] for row in ranking["rows"][:2]]
    rows: list[list[Cell]] = [
        [
            one["name"],
            *(f"{n:,} ({rate:.1f})" for n, rate in zip(one["counts"], one["rates"], strict=True)),
            "Neither" if one["nearer"] is None else names[one["nearer"]],
        ]
        for one in among["habits"]
    ]
    return Table("Separating habits", ["Habit", "Questioned", *names, "Nearer to"], rows)


def map_blocks(texts: TextMap | None) -> Iterator[Block]:
    if not texts:
        return
    yield Heading("A map of the texts")
    yield Paragraph(map_explained(texts))
    yield figures.text_map(texts["points"], texts["writers"], texts["explained"])
    rows: list[list[Cell]] = [
        [number, name, writer or "Questioned"]
        for number, (name, writer) in enumerate(
            zip(texts["names"], texts["writers"], strict=True), 1
        )
    ]
    yield Table("Map", ["No.", "Text", "Writer"], rows)
    yield distance_table(texts)


def map_explained(texts: TextMap) -> str:
    more = f" {texts['left_out']:,} more known texts are not drawn." if texts["left_out"] else ""
    return f"{MAP_EXPLAINED} It holds {sum(texts['explained']):.0%} of the variation.{more}"


def distance_table(texts: TextMap) -> Table:
    sides = zip(texts["names"], texts["writers"], texts["distances"], strict=True)
    rows: list[list[Cell]] = [[name, writer or "Questioned", *own] for name, writer, own in sides]
    return Table("Distances", ["Text", "Writer", *texts["names"]], rows, is_printed=False)
