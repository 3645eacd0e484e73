"""The report on which texts share a writer."""

from collections import Counter
from pathlib import PurePosixPath

from posnoise_core.analysis.link.grouping import Grouping, Pair, Row
from posnoise_core.calibration import scale
from posnoise_core.calibration.collections import LEAST_MEMBERS
from posnoise_core.calibration.decisions import MOST_VALIDATED_TEXTS
from posnoise_core.languages import Language
from posnoise_core.plurals import counted
from posnoise_core.reporting import figures, sections
from posnoise_core.reporting.blocks import (
    Block,
    Cell,
    Heading,
    Paragraph,
    Particulars,
    Report,
    Result,
    Table,
)
from posnoise_core.workspace.history import Analysis, extended

LIMITS = (
    "A link is a reason to look further, and never a finding: a shared task, subject or house "
    "style can link strangers. A text that stands alone may still share its writer."
)
LINKS = (
    "A likely link passed the threshold for this set, and a firm one would pass among ten times as "
    "many pairs. A tentative one passed only a lower threshold, which holds once a set has other "
    "links. Every text is most like some other, so that column is no evidence by itself."
)
PAIRS = (
    "A pair that is not linked is a lead at most. Its ratio is for one pair by itself: among many "
    "pairs, some strangers get a high one by chance. Ratios are cut to what the validation "
    "supports, so the first may tie."
)
TREE = (
    "Left: solid links make the groups, and a link is firmer the further right it stands. Right: "
    "the darker a pair, the more alike."
)
_METHOD = (
    "Every pair of texts then got a score for likeness. The most alike were joined, and then the "
    "groups that were most alike on average, for as long as the score passed a threshold. The "
    "threshold rises with the number of pairs, so that a set of strangers seldom gets any link."
)
_ALL_ALIKE = (
    "Half of these texts or more look alike. They may have one writer, or be of one kind or house "
    "style, and this set cannot show which. Add texts of the same kind by a few other writers, so "
    f"that there are {LEAST_MEMBERS} texts or more. If they still form no group, weigh two as a "
    "case, with those writers as its reference."
)
_MOST_PRINTED, _PRINTED_PAIRS, _LONGEST_LABEL = 400, 15, 28


def headline(grouping: Grouping) -> str:
    rows = [row for row in grouping["rows"] if not row["reason"] or row["link"]]
    sizes = [size for size in Counter(row["group"] for row in rows).values() if size > 1]
    found = f"{sum(sizes):,} of them in {counted(len(sizes), 'group')}" if sizes else "no group"
    doubt = ", but many may have one writer" if grouping["are_all_alike"] and not sizes else ""
    unread = len(grouping["rows"]) - len(rows)
    return f"{counted(len(rows), 'text')}: {found}{doubt}" + (
        f"; {unread:,} more could not be assessed" if unread else ""
    )


def reliability(grouping: Grouping) -> str:
    """Return the error rates that hold for a set of this size and language."""
    if not (errors := grouping["errors"]):
        return (
            "The version that made these groups set no limit on false links, and most sets of "
            "strangers got some. Group the texts again."
            if grouping["leaves"]
            else "No two texts could be compared by their style."
        )
    false, wrong, missed = errors["false_sets"], errors["wrong_pairs"], errors["missed_pairs"]
    return (
        f"In the validation, {false['mean']:.0%} of the sets whose texts all had different writers "
        f"got a false link; at worst {false['worst']:.0%}, in {false['worst_genre']}. In sets of "
        f"texts of up to 700 words where most writers had several, {wrong['mean']:.0%} of the "
        f"linked pairs were strangers, and {missed['mean']:.0%} of one writer's pairs were missed."
        f"{_caveat_on_size(grouping)}"
    )


def _caveat_on_size(grouping: Grouping) -> str:
    if len(grouping["leaves"]) > MOST_VALIDATED_TEXTS:
        return (
            f" No set of over {MOST_VALIDATED_TEXTS} texts was tried, so these rates may not hold "
            "for this one."
        )
    return ""


def next_step(grouping: Grouping) -> str:
    if any(pair["linked"] for pair in grouping["pairs"]):
        return "Open a linked pair as a case, and read the habits that the two share."
    if not grouping["is_own_population"]:
        return f"Add texts of this kind by other writers, to make {LEAST_MEMBERS} or more."
    return "Give longer texts, or pool each account's posts. Links need about 700 words a side."


def warnings(grouping: Grouping) -> list[str]:
    return [_ALL_ALIKE] if grouping["are_all_alike"] else []


def table(grouping: Grouping) -> Table:
    sizes = Counter(row["group"] for row in grouping["rows"])
    rows: list[list[Cell]] = [
        [
            row["group"] if sizes[row["group"]] > 1 else None,
            row["file"],
            row["link"] or _without_link(sizes[row["group"]], row["reason"]),
            row["nearest"] or "",
            _remark(row),
        ]
        for row in sorted(grouping["rows"], key=lambda row: row["group"])
    ]
    return Table("Groups", ["Group", "Text", "Link", "Most like", "Remark"], rows)


def _remark(row: Row) -> str:
    pooled = f"Pooled from {row['messages']:,} texts." if row["messages"] > 1 else ""
    return " ".join(filter(None, (pooled, row["reason"], *row["warnings"])))


def _without_link(group_size: int, reason: str | None) -> str:
    return "copied" if group_size > 1 else "not assessed" if reason else "alone"


def standing(pair: Pair) -> str:
    if pair["linked"]:
        return "linked"
    return "lead" if scale.outcome(pair["log10_lr"]) == "same" else "no support"


def pair_table(grouping: Grouping, most: int | None = None) -> Table:
    rows: list[list[Cell]] = [
        [pair["first"], pair["second"], scale.written(pair["log10_lr"]), standing(pair)]
        for pair in grouping["pairs"][:most]
    ]
    return Table("Likeliest pairs", ["First", "Second", "Ratio", "Result"], rows)


def labels(grouping: Grouping) -> list[str]:
    """Return a short name for each leaf of the tree, with its folder if two would be the same."""
    names = [PurePosixPath(name).name for name in grouping["leaves"]]
    names = names if len(set(names)) == len(names) else grouping["leaves"]
    return [n if len(n) <= _LONGEST_LABEL else f"…{n[1 - _LONGEST_LABEL :]}" for n in names]


def analyses(grouping: Grouping) -> list[Analysis]:
    return [Analysis("", "Grouping", counted(len(grouping["rows"]), "text"), headline(grouping))]


def report(grouping: Grouping, particulars: Particulars, language: Language) -> Report:
    own = analyses(grouping)
    history = extended(particulars.history, own)
    roles = {row["file"]: f"Text {at}" for at, row in enumerate(grouping["rows"], start=1)}
    entries = [(roles[row["file"]], row["item"]) for row in grouping["rows"] if row["item"]]
    has_remarks = any(row["reason"] or row["warnings"] for row in grouping["rows"])
    blocks = [
        *sections.opening(
            "For any two of the texts, which proposition does their style support?",
            ["They have one writer.", "They have two writers."],
        ),
        Result(headline(grouping), reliability(grouping)),
        *_picture(grouping),
        sections.next_step(next_step(grouping)),
        *sections.limits(
            LIMITS,
            "The number of groups is not the number of writers. Weigh any pair that matters as a "
            "case of its own.",
            sections.MACHINE_TEXT,
        ),
        *sections.warnings(
            [*warnings(grouping), *sections.other_analyses(history, own)]
            + (["The table has remarks on single texts."] if has_remarks else [])
        ),
        *sections.examiner(particulars),
        Heading("The groups"),
        *([Paragraph(LINKS)] if grouping["errors"] else []),
        table(grouping),
        *_tree(grouping, roles),
        *_pairs(grouping),
        *sections.assumptions("Each text or account has one writer.", sections.ONE_KIND),
        *sections.items(entries, is_printed=len(entries) <= _MOST_PRINTED),
        *sections.method(language, _METHOD),
        Heading("Validation"),
        Paragraph(_validation(grouping, language)),
        *sections.all_analyses(history),
        *sections.versions(
            language, particulars.command or sections.REPEAT_SAVED, of_collections=True
        ),
    ]
    return Report("Text grouping report", particulars.title, blocks)


def _picture(grouping: Grouping) -> list[Block]:
    if not (pairs := grouping["pairs"][:_PRINTED_PAIRS]):
        return []
    ratios, links = [pair["log10_lr"] for pair in pairs], [pair["linked"] for pair in pairs]
    caption = "The likeliest pairs, in the order of their table. Only the dark ones are linked."
    return [figures.ratio_bars(ratios, (), caption, links)]


def _tree(grouping: Grouping, roles: dict[str, str]) -> list[Block]:
    if not grouping["leaves"]:
        return []
    names = [
        label if figures.can_draw(label) else roles[name]
        for name, label in zip(grouping["leaves"], labels(grouping), strict=True)
    ]
    return [figures.tree(grouping["links"], grouping["merges"], grouping["heat"], names, TREE)]


def _pairs(grouping: Grouping) -> list[Block]:
    if not grouping["pairs"]:
        return []
    every = pair_table(grouping)
    return [
        Heading("The likeliest pairs"),
        Paragraph(f"{PAIRS} The spreadsheet lists {counted(len(every.rows), 'pair')}."),
        pair_table(grouping, _PRINTED_PAIRS),
        Table("Pairs", every.header, every.rows, is_printed=False),
    ]


def _validation(grouping: Grouping, language: Language) -> str:
    if not (errors := grouping["errors"]):
        return reliability(grouping)
    false = errors["false_sets"]
    few, many = f"2 to {LEAST_MEMBERS - 1}", f"{LEAST_MEMBERS} to {MOST_VALIDATED_TEXTS}"
    sizes = many if grouping["is_own_population"] else few
    return (
        f"The threshold was set on {false['trials']:,} sets of {sizes} {language.name} texts of "
        f"200 to 1,800 words, from {false['genres']} sources. The model had not seen the source "
        f"that it was scoring. {reliability(grouping)}"
    )
