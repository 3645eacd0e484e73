"""The report on whether the writer changes within a document."""

from collections.abc import Iterator, Sequence

from posnoise_core.analysis.scan.scanning import Place, Scan
from posnoise_core.calibration import scale
from posnoise_core.calibration.collections import shipped_fits
from posnoise_core.intake.readers.extraction import counted
from posnoise_core.languages import Language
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

NO_FINDING = (
    "A flag marks a change of style, and is a reason to read. One writer's style also changes "
    "between story and dialogue, or methods and discussion, and around a long quotation."
)
REACH = (
    "The shortest stretch that can be found has about 200 words at the start or the end, and about "
    "500 inside a document. Even longer ones are often missed. The threshold rises with the number "
    "of places tried, so a change is harder to find in a long document."
)
_METHOD = (
    "At places about 60 words apart, it then compared the text before with the text after, as it "
    "would compare two documents. The score is the sharpest contrast, less what one writer's "
    "documents of this length reach by chance. Above 0 is a flag."
)


def headline(scans: Sequence[Scan]) -> str:
    assessed = [scan for scan in scans if not scan["reason"]]
    if len(scans) == 1:
        return state(scans[0])
    flagged, others = sum(scan["flagged"] for scan in assessed), len(scans) - len(assessed)
    rest = f"; {others:,} more could not be assessed" if others else ""
    return f"{flagged:,} of {counted(len(assessed), 'document')} flagged{rest}"


def state(scan: Scan) -> str:
    if scan["reason"]:
        return "Cannot assess"
    return (
        f"Flagged at {counted(len(scan['places']), 'place')}" if scan["flagged"] else "Not flagged"
    )


def reliability() -> str:
    errors = shipped_fits().scan.errors
    return (
        f"In the validation, {errors.false_flags.share:.0%} of one writer's documents were "
        f"flagged. Where two writers had 700 words each, {errors.misses.share:.0%} were missed."
    )


def table(scans: Sequence[Scan]) -> Table:
    rows: list[list[Cell]] = [
        [
            scan["file"],
            state(scan),
            scan["score"],
            " ".join(
                filter(None, [scan["reason"], *map(where, scan["places"]), *scan["warnings"]])
            ),
        ]
        for scan in scans
    ]
    return Table("Documents", ["Document", "Result", "Score", "Remarks"], rows)


def where(place: Place) -> str:
    return f"After word {place['word']:,}, at “{place['opening']}…”."


def stretch_table(scan: Scan, name: str = "Stretches") -> Table:
    rows: list[list[Cell]] = [
        [
            f"{one['start']['word'] + 1:,} to {one['start']['word'] + one['words']:,}",
            f"{one['start']['opening']}…",
            "" if one["log10_lr"] is None else scale.written(one["log10_lr"]),
            one["reason"] or one["wording"],
        ]
        for one in scan["stretches"]
    ]
    return Table(name, ["Words", "Opening", "Ratio", "Against the known texts"], rows)


def stretches_by_chance(scan: Scan) -> str:
    tried = sum(one["log10_lr"] is not None for one in scan["stretches"])
    opposed, supported = scan["authors_opposed"], scan["strangers_supported"]
    if opposed is None or supported is None:
        return "No stretch could be compared with the known texts."
    return (
        f"In validation cases like one stretch, {opposed:.0%} of true authors got support for "
        f"another writer, and {supported:.0%} of strangers got support as the author. If the known "
        f"writer wrote all {tried} stretches, the chance that at least one speaks against them is "
        f"about {1 - (1 - opposed) ** tried:.0%}."
    )


def analyses(scans: Sequence[Scan]) -> list[Analysis]:
    known = counted(max(len(scan["known"]) for scan in scans), "known text")
    return [Analysis("", "Scan", f"{counted(len(scans), 'document')}; {known}", headline(scans))]


def report(scans: Sequence[Scan], particulars: Particulars, language: Language) -> Report:
    errors = shipped_fits().scan.errors
    entries = [("Scanned", scan["item"]) for scan in scans if scan["item"]]
    entries += [("Known", entry) for entry in max((scan["known"] for scan in scans), key=len)]
    own = analyses(scans)
    history = extended(particulars.history, own)
    blocks = [
        *sections.opening(
            "For each document, which proposition does its style support?",
            ["It has one writer.", "The writer changes within it."],
        ),
        Result(headline(scans), reliability()),
        *sections.limits(
            NO_FINDING,
            f"No flag does not show that there is one writer. {REACH}",
            "The score is no likelihood ratio and no probability.",
            sections.MACHINE_TEXT,
        ),
        *map(Paragraph, sections.other_analyses(history, own)),
        *sections.examiner(particulars),
        Heading("The documents"),
        table(scans),
        *(block for number, scan in enumerate(scans, 1) for block in _document(number, scan)),
        *sections.assumptions("The document is of one kind throughout, as any known texts are."),
        *sections.items(entries),
        *sections.method(language, _METHOD),
        Heading("Validation"),
        Paragraph(
            f"The threshold was set on documents of one to seven texts of 700 words, with "
            f"{sections.VALIDATION_TEXTS} Of one writer's, {errors.false_flags} were flagged. Of "
            f"two texts by two writers, {errors.misses} were not. For longer documents the "
            "threshold is extrapolated."
        ),
        *sections.all_analyses(history),
        *sections.versions(
            language, particulars.command or sections.REPEAT_SAVED, of_collections=True
        ),
    ]
    return Report("Document scan report", particulars.title, blocks)


def _document(number: int, scan: Scan) -> Iterator[Block]:
    if not scan["curve"]:
        return
    words, scores = [p["word"] for p in scan["curve"]], [p["score"] for p in scan["curve"]]
    yield Heading(scan["file"], 2)
    yield figures.curve(words, scores, len(scan["prose"].split()))
    rows: list[list[Cell]] = [[p["word"], p["score"], p["opening"]] for p in scan["curve"]]
    yield Table(f"Curve {number}", ["After word", "Score", "At"], rows, is_printed=False)
    if scan["stretches"]:
        yield Paragraph(stretches_by_chance(scan))
        yield stretch_table(scan, f"Stretches {number}")
