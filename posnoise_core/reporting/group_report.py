"""The report on which texts share a writer."""

from collections import Counter

from posnoise_core.analysis.link.clustering import LINK_STRENGTHS
from posnoise_core.analysis.link.grouping import Grouping
from posnoise_core.calibration.collections import LEAST_MEMBERS, shipped_fits
from posnoise_core.intake.readers.extraction import counted
from posnoise_core.languages import Language
from posnoise_core.reporting import figures, sections
from posnoise_core.reporting.blocks import (
    Cell,
    Heading,
    Paragraph,
    Particulars,
    Report,
    Result,
    Table,
)
from posnoise_core.workspace.history import Analysis, extended

LEAD = (
    "A group is a lead. Among many texts, some strangers look alike by chance, and a shared "
    "subject or template adds to that. A text that stands alone may still share its writer."
)
_METHOD = (
    "Every pair of texts then got a score for likeness. The most alike were joined, and then the "
    "groups that were most alike on average, for as long as the score stayed above a threshold."
)
_MOST_PRINTED = 400


def headline(grouping: Grouping) -> str:
    rows = [row for row in grouping["rows"] if not row["reason"] or row["link"]]
    sizes = Counter(row["group"] for row in rows).values()
    alone, unread = sum(size == 1 for size in sizes), len(grouping["rows"]) - len(rows)
    return (
        f"{counted(len(rows), 'text')}: {len(rows) - alone:,} in "
        f"{counted(len(sizes) - alone, 'group')}, {alone:,} alone"
    ) + (f"; {unread:,} more could not be assessed" if unread else "")


def reliability(grouping: Grouping) -> str:
    if not grouping["is_own_population"]:
        return (
            f"With fewer than {LEAST_MEMBERS} texts, each pair was weighed against the built-in "
            "population. A link needs a mean ratio of 2, and is “likely” from 10. In a kind of "
            "text that the model lacks, about one pair of strangers in ten reaches 2."
        )
    shares = ", ".join(
        f"{s:.0%} for “{name}”" for name, s in shipped_fits().group.links_right.items()
    )
    return (
        "The texts are their own population. In the validation, the share of links that joined "
        f"one writer's texts was {shares}. Where few texts share a writer it is far lower: "
        "among texts that all have different writers, most still get a link."
    )


def link_strength(grouping: Grouping) -> str:
    links = Counter(row["link"] for row in grouping["rows"])
    return (
        f"Texts by their link: {', '.join(f'{links[name]:,} {name}' for name in LINK_STRENGTHS)}."
    )


def warnings(grouping: Grouping) -> list[str]:
    warning = (
        "Against the built-in population, these texts all look alike. They may have one writer, or "
        "follow one house style. Any groups show only differences among them."
    )
    return [warning] if grouping["are_all_alike"] else []


def table(grouping: Grouping) -> Table:
    number_of = numbers(grouping)
    numbered = sorted(enumerate(grouping["rows"], start=1), key=lambda one: one[1]["group"])
    rows: list[list[Cell]] = [
        [
            row["group"] if row["link"] else None,
            number,
            row["file"],
            row["link"] or ("not assessed" if row["reason"] else "alone"),
            number_of.get(row["nearest"] or ""),
            row["reason"] or "",
        ]
        for number, row in numbered
    ]
    return Table("Groups", ["Group", "No.", "Text", "Link", "Most like no.", "Remark"], rows)


def numbers(grouping: Grouping) -> dict[str, int]:
    return {row["file"]: number for number, row in enumerate(grouping["rows"], start=1)}


def analyses(grouping: Grouping) -> list[Analysis]:
    return [Analysis("", "Grouping", counted(len(grouping["rows"]), "text"), headline(grouping))]


def report(grouping: Grouping, particulars: Particulars, language: Language) -> Report:
    number_of = numbers(grouping)
    entries = [(f"Text {number_of[r['file']]}", r["item"]) for r in grouping["rows"] if r["item"]]
    leaves = [number_of[name] for name in grouping["leaves"]]
    own = analyses(grouping)
    history = extended(particulars.history, own)
    blocks = [
        *sections.opening(
            "For any two of the texts, which proposition does their style support?",
            ["They have one writer.", "They have two writers."],
        ),
        Result(headline(grouping), f"{link_strength(grouping)} {reliability(grouping)}"),
        *sections.limits(
            LEAD,
            "The number of groups is not the number of writers, and no likelihood ratio is "
            "given. Weigh any pair that matters as a case of its own.",
            sections.MACHINE_TEXT,
        ),
        *sections.warnings(
            [*warnings(grouping), *sections.other_analyses(history, own)]
            or ["None for the whole. The table has any for single texts."]
        ),
        *sections.examiner(particulars),
        Heading("The groups"),
        table(grouping),
        figures.tree(grouping["links"], grouping["merges"], grouping["heat"], leaves),
        *sections.assumptions("Each text has one writer.", sections.ONE_KIND),
        *sections.items(entries, is_printed=len(entries) <= _MOST_PRINTED),
        *sections.method(language, _METHOD),
        Heading("Validation"),
        Paragraph(
            f"The threshold was set on sets of 12 to 80 texts of up to 700 words, with "
            f"{sections.VALIDATION_TEXTS} {reliability(grouping)}"
        ),
        *sections.all_analyses(history),
        *sections.versions(
            language, particulars.command or sections.REPEAT_SAVED, of_collections=True
        ),
    ]
    return Report("Text grouping report", particulars.title, blocks)
