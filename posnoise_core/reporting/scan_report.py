"""The report on whether the writer changes within a document."""

import math
from collections.abc import Iterator, Sequence

from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.scan.places import where, word_range
from posnoise_core.analysis.scan.scanning import Scan, Unlike, by_suspicion, runs_against
from posnoise_core.calibration import scale
from posnoise_core.calibration.decisions import ScanErrors
from posnoise_core.intake.writers.table import as_records
from posnoise_core.languages import Language
from posnoise_core.plurals import counted
from posnoise_core.reporting import figures, rolling_report, sections
from posnoise_core.reporting.blocks import (
    Block,
    Cell,
    Figure,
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
    "No flag does not show that there is one writer. A stretch under a fifth of a short document, "
    "or under 1,000 words of a long one, is mostly missed."
)
AGAINST_KNOWN = (
    "Each stretch against the known texts. A bar that reaches down to “2 against” speaks against "
    "their writer."
)
ROUGH_ENDS = "A stretch's start and end are estimates, and can be off by several hundred words."
_LENGTH_GRACE = 1.3
_METHOD = (
    "It cut the text into blocks, and looked for runs of blocks that are more like each other than "
    "like the rest. It then compared each such stretch with the text around it, as it would "
    "compare two documents. The score is the weight of that difference, less what one writer's "
    "documents of this length reach by chance. Above 0 is a flag. A document of over 10,000 words "
    "is searched in windows of that length, with a higher threshold for their number."
)


def headline(scans: Sequence[Scan]) -> str:
    if len(scans) == 1:
        return state(scans[0])
    assessed = [scan for scan in scans if not scan["reason"]]
    others, of_all = len(scans) - len(assessed), counted(len(assessed), "document")
    rest = f"; {others:,} more could not be assessed" if others else ""
    if any(scan["rolling"] for scan in assessed):
        return f"The candidates were compared along {of_all}{rest}"
    if any(map(_compared_with_known, assessed)):
        against = sum(max(runs_against(scan), default=0) > 1 for scan in assessed)
        return (
            f"In {against:,} of {of_all}, stretches in a row speak against the known writer{rest}"
        )
    return f"{sum(scan['flagged'] for scan in assessed):,} of {of_all} flagged{rest}"


def state(scan: Scan) -> str:
    """Return a document's result. Candidates or known texts decide it, where there are any."""
    if scan["reason"]:
        return "Cannot assess"
    return rolling_report.headline(scan["rolling"]) if scan["rolling"] else _against_known(scan)


def _against_known(scan: Scan) -> str:
    if not (tried := _compared_with_known(scan)):
        return _change_of_style(scan)
    if not (runs := runs_against(scan)):
        fitting = sum(scale.outcome(one["log10_lr"] or 0) == "same" for one in scan["stretches"])
        return (
            f"No stretch speaks against the known writer; {fitting:,} of {tried:,} speak for them"
        )
    speak = "speaks" if sum(runs) == 1 else "speak"
    in_a_row = f", {max(runs):,} in a row" if max(runs) > 1 else ""
    is_usual = max(runs) == 1 and sum(runs) <= math.ceil((scan["authors_opposed"] or 0) * tried)
    usual = ", as can happen by chance" if is_usual and tried > 1 else ""
    return f"{sum(runs):,} of {_stretches(tried)} {speak} against the known writer{in_a_row}{usual}"


def _stretches(count: int) -> str:
    return "1 stretch" if count == 1 else f"{count:,} stretches"


def _compared_with_known(scan: Scan) -> int:
    return sum(one["log10_lr"] is not None for one in scan["stretches"])


def _change_of_style(scan: Scan) -> str:
    if scan["unlike"]:
        return f"Flagged: {_stretches(len(scan['unlike']))} unlike the rest"
    places = counted(len(scan["places"]), "place")
    return f"Flagged at {places}" if scan["flagged"] else "Not flagged"


def next_step(scans: Sequence[Scan]) -> str:
    if any(scan["rolling"] for scan in scans):
        return "Choose longer stretches, or add more of each candidate's texts."
    if any(map(_compared_with_known, scans)):
        return "Open the lowest stretch as a case, and add three texts of its kind by other people."
    return "Add known texts by the named writer. They can say which part is theirs."


def reliability(scans: Sequence[Scan]) -> list[str]:
    """Return the error rates that hold for these documents' lengths, each once."""
    records = (rolling["track_record"] for scan in scans if (rolling := scan["rolling"]))
    lines = [*filter(None, dict.fromkeys(records)), *_known_texts_by_chance(scans)]
    opening = (
        "In the validation of flags, which use no known texts" if lines else "In the validation"
    )
    rated = [(scan, errors) for scan in scans if (errors := scan["errors"])]
    by_length = {errors["most_words"]: errors for _, errors in rated}
    lines += [f"{opening}, {_rates(errors)}" for _, errors in sorted(by_length.items())]
    if any(len(s["prose"].split()) > _LENGTH_GRACE * errors["most_words"] for s, errors in rated):
        longest = "the longest of these documents" if rated[1:] else "this document"
        lines.append(f"These rates may not hold for {longest}, which is longer than those.")
    if rated[1:]:
        expected = sum(errors["false_alarms"]["mean"] for _, errors in rated)
        lines.append(
            f"Of {len(rated):,} with one writer each, about {expected:.1f} would be flagged."
        )
    if any(scan["curve"] and not scan["errors"] for scan in scans):
        lines.append(
            "The version that made this scan looked for single places, and missed most stretches "
            "of a long document. Scan it again."
        )
    return lines


def _known_texts_by_chance(scans: Sequence[Scan]) -> Iterator[str]:
    if len(scans) == 1 and scans[0]["stretches"]:
        yield stretches_by_chance(scans[0])
    elif shares := [s["authors_opposed"] for s in scans if s["authors_opposed"] is not None]:
        yield (
            f"In validation cases like one stretch, up to {max(shares):.0%} of true authors got "
            "support for another writer. So a long document can have two in a row by chance."
        )


def _rates(errors: ScanErrors) -> str:
    false, misses = errors["false_alarms"], errors["misses"]
    worst = f"; at worst {false['worst']:.0%}, in {false['worst_genre']}"
    return (
        f"{false['mean']:.0%} of {false['trials']:,} documents by one writer, "
        f"of {errors['least_words']:,} to {errors['most_words']:,} words, were flagged"
        f"{worst if false['worst'] > false['mean'] else ''}."
    ) + (
        f" Where another wrote {errors['foreign_words']:,} words, {misses['mean']:.0%} were missed."
        if misses
        else ""
    )


def table(scans: Sequence[Scan]) -> Table:
    rows: list[list[Cell]] = [
        [scan["file"], state(scan), scan["score"], " ".join(_remarks(scan))]
        for scan in by_suspicion(scans)
    ]
    return Table("Documents", ["Document", "Result", "Score", "Remarks"], rows)


def _remarks(scan: Scan) -> Iterator[str]:
    yield from filter(None, [scan["reason"]])
    if scan["rolling"]:
        yield from rolling_report.remarks(scan["rolling"])
    if scan["rolling"] and _compared_with_known(scan):
        yield f"{_against_known(scan)}."
    if scan["rolling"] or _compared_with_known(scan):
        yield f"Without the known texts: {_change_of_style(scan).lower()}."
    if scan["stretches"] and not _compared_with_known(scan):
        yield f"The known texts could not be used. {scan['stretches'][0]['reason']}"
    for one in scan["unlike"]:
        yield f"{extent(one)}: “{one['start']['opening']}…”."
    for place in () if scan["unlike"] else scan["places"]:
        yield f"After word {place['word']:,}, at “{place['opening']}…”."
    yield from scan["warnings"]


def extent(stretch: Unlike) -> str:
    first, last = where(stretch["start"]), where(stretch["last"])
    span = first if first == last else f"from {first or 'the start'} to {last or 'further on'}"
    return f"Words {word_range(stretch['start'], stretch['words'])}" + (
        f" ({span})" if span else ""
    )


def ends(stretch: Unlike) -> tuple[str, str]:
    """Return where a stretch starts and ends, with its first and its last words."""
    start, last = stretch["start"], stretch["last"]
    return (
        ": ".join(filter(None, (where(start), f"“{start['opening']}…”"))),
        ": ".join(filter(None, (where(last), f"“…{last['opening']}”"))),
    )


def _unlike_table(scan: Scan, name: str) -> Table:
    rows: list[list[Cell]] = [
        [
            word_range(one["start"], one["words"]),
            *ends(one),
            one["score"],
        ]
        for one in scan["unlike"]
    ]
    return Table(name, ["Words", "Starts", "Ends", "Score"], rows)


def stretch_table(scan: Scan, name: str = "Stretches") -> Table:
    has_places = any(where(one["start"]) for one in scan["stretches"])
    rows: list[list[Cell]] = [
        [
            word_range(one["start"], one["words"]),
            *([where(one["start"])] if has_places else []),
            f"{one['start']['opening']}…",
            "" if one["log10_lr"] is None else scale.written(one["log10_lr"]),
            one["reason"] or one["wording"],
        ]
        for one in scan["stretches"]
    ]
    places = ["Starts"] if has_places else []
    return Table(name, ["Words", *places, "Opening", "Ratio", "Against the known texts"], rows)


def stretches_by_chance(scan: Scan) -> str:
    opposed, supported = scan["authors_opposed"], scan["strangers_supported"]
    if opposed is None or supported is None:
        return "No stretch could be compared with the known texts."
    tried = _compared_with_known(scan)
    return (
        f"In validation cases like one stretch, {opposed:.0%} of true authors got support for "
        f"another writer, and {supported:.0%} of strangers got support as the author. If the known "
        f"writer wrote all {tried:,}, about {opposed * tried:.1f} would speak against them by "
        "chance, and more if the known texts are of another kind."
    )


def curve_words(scan: Scan) -> list[int]:
    """Return where each point of the curve stands: at its block's middle, or at its place."""
    starts = [place["word"] for place in scan["curve"]]
    if not scan["likeliest"]:
        return starts
    ends = [*starts[1:], len(scan["prose"].split())]
    return [(start + end) // 2 for start, end in zip(starts, ends, strict=True)]


def bands(scan: Scan) -> list[tuple[int, int]]:
    return [(one["start"]["word"], one["start"]["word"] + one["words"]) for one in scan["unlike"]]


def curve_caption(scan: Scan) -> str:
    if not (likeliest := scan["likeliest"]):
        return "How unlike the text before and after each place is. Above the line is flagged."
    words = word_range(likeliest["start"], likeliest["words"])
    return (
        f"Above the line, a block is more like words {words} than like the rest. That stretch "
        "differs most, as some stretch does in any text. "
    ) + ("Flagged stretches are shaded." if scan["unlike"] else "It is not enough for a flag.")


def analyses(scans: Sequence[Scan]) -> list[Analysis]:
    known = counted(max(len(scan["known"]) for scan in scans), "known text")
    tried = "; ".join([counted(len(scans), "document"), known, *_candidates(scans)])
    return [Analysis("", "Scan", tried, headline(scans))]


def _candidates(scans: Sequence[Scan]) -> dict[str, list[Entry]]:
    rollings = (rolling for scan in scans if (rolling := scan["rolling"]))
    return {f"Candidate {c['name']}": c["items"] for one in rollings for c in one["candidates"]}


def report(scans: Sequence[Scan], particulars: Particulars, language: Language) -> Report:
    entries = [("Scanned", scan["item"]) for scan in scans if scan["item"]]
    entries += [("Known", entry) for entry in max((scan["known"] for scan in scans), key=len)]
    entries += [(name, entry) for name, own in _candidates(scans).items() for entry in own]
    propositions = ["It has one writer.", "The writer changes within it."]
    if any(map(_compared_with_known, scans)):
        propositions = ["The known writer wrote all of it.", "Another wrote all or a part of it."]
    if _candidates(scans):
        propositions = ["This candidate wrote the stretch.", "One of the other candidates did."]
    numbered = enumerate(by_suspicion(scans), start=1)
    own = analyses(scans)
    history = extended(particulars.history, own)
    blocks = [
        *sections.opening(
            "For each document, which proposition does its style support?", propositions
        ),
        Result(headline(scans), " ".join(reliability(scans))),
        *([first] if (first := _picture(by_suspicion(scans)[0])) else []),
        sections.next_step(next_step(scans)),
        *sections.limits(
            NO_FINDING,
            REACH,
            "The score is no likelihood ratio and no probability. It does not say which of two "
            "parts is the named writer's.",
            sections.MACHINE_TEXT,
        ),
        *map(Paragraph, sections.other_analyses(history, own)),
        *sections.examiner(particulars),
        Heading("The documents"),
        table(scans),
        *(block for number, scan in numbered for block in _document(number, scan)),
        *sections.writers(as_records(particulars.matching)),
        *sections.assumptions("The document is of one kind throughout, as any known texts are."),
        *sections.items(entries),
        *sections.method(language, _METHOD),
        Heading("Validation"),
        Paragraph(
            f"The threshold was set on {language.name} documents that were each joined from one "
            "writer's texts, and not on real theses or books. The model had not seen the source "
            f"that it was scoring. {' '.join(reliability(scans))}"
        ),
        *sections.all_analyses(history),
        *sections.versions(
            language, particulars.command or sections.REPEAT_SAVED, of_collections=True
        ),
    ]
    return Report("Document scan report", particulars.title, blocks)


def _picture(scan: Scan) -> Figure | None:
    """Return the figure of what decided the document's result."""
    if scan["rolling"]:
        figure = rolling_report.picture(scan["rolling"])
    elif scan["curve"]:
        figure = _along(scan) if _compared_with_known(scan) else _curve(scan)
    else:
        return None
    return Figure(figure.png, f"{scan['file'][-100:]}. {figure.caption}")


def _along(scan: Scan) -> Figure:
    along = [(s["start"]["word"], s["words"], s["log10_lr"] or 0) for s in scan["stretches"]]
    return figures.ratios_along(along, AGAINST_KNOWN)


def _curve(scan: Scan) -> Figure:
    scores, length = [place["score"] for place in scan["curve"]], len(scan["prose"].split())
    return figures.curve(curve_words(scan), scores, length, bands(scan), curve_caption(scan))


def _document(number: int, scan: Scan) -> Iterator[Block]:
    """Yield a document's details. The first one's main figure stands on page one."""
    if not scan["curve"]:
        return
    yield Heading(scan["file"], 2)
    if number > 1 and (figure := _picture(scan)):
        yield figure
    if scan["rolling"]:
        yield from rolling_report.blocks(scan["rolling"], number)
    if scan["stretches"]:
        yield Paragraph(stretches_by_chance(scan))
        yield stretch_table(scan, f"Stretches {number}")
    if scan["rolling"] or _compared_with_known(scan):
        yield _curve(scan)
    if scan["unlike"]:
        yield _unlike_table(scan, f"Flagged {number}")
        yield Paragraph(ROUGH_ENDS)
    rows: list[list[Cell]] = [[p["word"], p["score"], p["opening"]] for p in scan["curve"]]
    yield Table(f"Curve {number}", ["After word", "Score", "At"], rows, is_printed=False)
