"""The report on a class, and its wording for pages and commands."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from posnoise_core.analysis.inventory import Entry, words_used
from posnoise_core.analysis.screen.result import Row, Screening
from posnoise_core.analysis.screen.scoring import SECTION_STUDENTS
from posnoise_core.analysis.screen.screening import HONEST_FLAGGED
from posnoise_core.analysis.verify.verdict import AMPLE_WORDS
from posnoise_core.calibration import scale
from posnoise_core.calibration.screening import shipped_fit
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

NO_FINDING = (
    "A flag is a reason to read the texts and to talk with the student. It is never a finding. A "
    "new kind of task, help with the language, haste or a year of learning can each cause one."
)
SCORE = (
    "The score is the log10 of the ratio before the bounds: 0 favours neither side, and -1 is 10 "
    "times against. A score under the one in the column Flag below is flagged."
)
RATIO = "A ratio says how many times the style speaks for or against the student as the writer."
LIKENESS = (
    "That claims likeness to those samples, and no more. A student's own text that a chatbot has "
    "polished is not detected."
)
_MOSTLY_FALSE = "Where few students cheat, most flags fall on honest students."
_NO_CLEARANCE = "A submission without a flag is not thereby shown to be the student's own."
_METHOD = (
    "Each new submission was then set against every student's earlier work. What the whole class "
    "shares was taken off, and so was what work on one task shares. "
    "The ratio comes from how far a submission fits its own student better "
    "than the classmates, and from how far that is usual in this class."
)
_MOST_PRINTED_ITEMS, _PASSAGE_CHARACTERS = 400, 300


def headline(screening: Screening) -> str:
    assessed = assessed_rows(screening)
    flagged = sum(row["flagged"] for row in assessed)
    return (
        f"{flagged:,} of {counted(len(assessed), 'submission')} flagged"
        if assessed
        else "No submission could be assessed"
    )


def copying(screening: Screening) -> list[str]:
    """Return a sentence for each group of students who handed in one text."""
    return [
        f"{len(group):,} students' work is mostly one text: {'; '.join(group)}. That does not say "
        "who wrote it."
        for group in screening["copies"]
    ]


def by_chance(screening: Screening, language: Language) -> str:
    from scipy.stats import binom

    size = len(assessed_rows(screening))
    unassessed = len(screening["rows"]) - size
    chance = (
        f"Up to {HONEST_FLAGGED:.0%} of honest students are flagged, going by "
        f"{shipped_fit(language).texts}. If all {size:,} were honest, up to "
        f"{binom.ppf(0.95, size, HONEST_FLAGGED):,.0f} flagged would be no surprise. Over small "
        f"and large classes, {shipped_fit(language).misses.share:.0%} of outsiders are missed."
    )
    rest = f" {counted(unassessed, 'student')} could not be assessed." if unassessed else ""
    return chance + rest if size else rest.strip()


def population(screening: Screening) -> str:
    if not screening["is_own_population"]:
        return (
            "Too few students could be assessed to compare them with each other, so each was "
            "weighed as a case by itself. That tells less."
        )
    dealt = f" They were dealt into sections of up to {SECTION_STUDENTS:,}, and compared in those."
    return (
        "The classmates are the other writers, and most are taken to be honest."
        f"{dealt if len(assessed_rows(screening)) > SECTION_STUDENTS else ''} The validation "
        f"supports ratios from {scale.between(screening['bounds'])}; stronger ones are cut to that."
    )


def rivalry(screening: Screening) -> str:
    """Say how many submissions are like a rival's samples, if any were given."""
    if not screening["rivals"]:
        return ""
    times = Counter(row["fits_better"] for row in screening["rows"] if row["fits_rival"])
    counts = "; ".join(f"{name}: {times[name]:,}" for name in screening["rivals"])
    return (
        f"Flagged as more like a rival's samples than their own earlier work: {counts}. {LIKENESS}"
    )


def next_step(screening: Screening) -> str:
    if any(row["flagged"] for row in screening["rows"]):
        return "Read each flagged submission beside the student's earlier work, and talk with them."
    earlier = [words_used(row["earlier"]) for row in screening["rows"]]
    if np.median(earlier or [0]) < AMPLE_WORDS:
        return (
            f"Add earlier work. With under {AMPLE_WORDS:,} words each, outsiders are often missed."
        )
    return "If you fear a chatbot, add its answers to your prompt as a rival writer."


def state(row: Row) -> str:
    return "Cannot assess" if row["reason"] else "Flagged" if row["flagged"] else "Not flagged"


def remarks(row: Row) -> list[str]:
    found = [row["reason"]] if row["reason"] else []
    if better := row["fits_better"]:
        whose = "samples" if row["fits_rival"] else "earlier work"
        found.append(f"It fits the {whose} of {better} better.")
    if sharers := row["shares_with"]:
        found.append(f"It shares passages with {', '.join(sharers)}.")
    return found


def analysis(screening: Screening) -> Analysis:
    """Return the screening as a line of the record."""
    rows, matching = screening["rows"], screening["matching"]
    words = sum(words_used(row["new"]) + words_used(row["earlier"]) for row in rows)
    corrected = sum("examiner" in one["Note"] for one in matching)
    inputs = (
        f"{counted(len(rows), 'student')}; {words:,} words in {counted(len(matching), 'file')}; "
        f"{corrected:,} matched or excluded by the examiner"
    )
    flagged = tuple(row["student"] for row in rows if row["flagged"])
    return Analysis("", "Screening", inputs, headline(screening), flagged)


def table(screening: Screening) -> Table:
    rows: list[list[Cell]] = [
        [
            number,
            row["student"],
            state(row),
            "" if row["log10_lr"] is None else scale.written(row["log10_lr"]),
            words_used(row["new"]) or None,
            words_used(row["earlier"]) or None,
            " ".join(
                remarks(row)
                + ([f"{counted(len(row['warnings']), 'warning')}."] if row["warnings"] else [])
            ),
        ]
        for number, row in enumerate(screening["rows"], start=1)
    ]
    header = ["No.", "Student", "Result", "Ratio", "New words", "Earlier words", "Remarks"]
    return Table("Students", header, rows)


def _with_scores(screening: Screening) -> Table:
    """Return the table with the numbers that decided each flag."""
    plain = table(screening)
    name, header, rows = plain.name, plain.header, plain.rows
    scores = ([row["score"], row["threshold"]] for row in screening["rows"])
    return Table(
        name,
        [*header[:4], "Score", "Flag below", *header[4:]],
        [[*row[:4], *own, *row[4:]] for row, own in zip(rows, scores, strict=True)],
    )


def _picture(screening: Screening) -> Iterator[Block]:
    if assessed := assessed_rows(screening):
        scores = [row["log10_lr"] or 0.0 for row in assessed]
        lines = [assessed[0]["threshold"] or 0.0] if screening["is_own_population"] else []
        caption = "How well each submission fits its student, numbered as in the table." + (
            " Below the dashed line is a flag." if lines else ""
        )
        yield figures.ratio_bars(scores, lines, caption, [r["flagged"] for r in assessed])


def shared_table(screening: Screening) -> Table:
    rows: list[list[Cell]] = [
        [
            one["student"],
            one["classmate"] + (" (earlier work)" if one["is_earlier"] else ""),
            one["words"],
            _shortened(one["passages"][0]),
        ]
        for one in screening["shared"]
    ]
    return Table("Shared passages", ["Student", "Shares with", "Words", "Longest passage"], rows)


def recurring_table(screening: Screening) -> Table:
    rows: list[list[Cell]] = [
        [_shortened(one["passage"]), len(one["students"]), _shortened("; ".join(one["students"]))]
        for one in screening["recurring"]
    ]
    return Table("Recurring passages", ["Passage", "New submissions", "Students"], rows)


def report(screening: Screening, particulars: Particulars, language: Language) -> Report:
    rows = screening["rows"]
    warnings = [[row["student"], warning] for row in rows for warning in row["warnings"]]
    questions = sum(not one["Student"] for one in screening["matching"])
    counts = {
        "Files that were matched to nobody, and so not used": questions,
        "Warnings on single students, listed after the table": len(warnings),
    }
    history = extended(particulars.history, own := [analysis(screening)])
    result = Result(headline(screening), by_chance(screening, language))
    blocks = [
        *opening(
            "For each student",
            [result, *_picture(screening), sections.next_step(next_step(screening))],
            population(screening),
        ),
        *sections.warnings(
            [
                *copying(screening),
                *filter(None, [rivalry(screening)]),
                "This report names every student. Give a student only their own report.",
                *(f"{what}: {count:,}." for what, count in counts.items() if count),
                *sections.other_analyses(history, own),
            ]
        ),
        *sections.examiner(particulars),
        Heading("The students"),
        Paragraph(
            f"{SCORE} The lowest comes first. That a text fits a classmate better, or shares "
            "passages, does not say who wrote it."
        ),
        _with_scores(screening),
    ]
    for title, listed in (
        ("Warnings on single students", Table("Warnings", ["Student", "Warning"], warnings)),
        ("Passages that two students share", shared_table(screening)),
        ("Left out as the prompt, or as recurring", recurring_table(screening)),
    ):
        blocks += [Heading(title, 2), listed] if listed.rows else []
    entries = [(f"{row['student']}, {role}", e) for row in rows for role, e in _entries(row)]
    entries += [(f"Rival {name}", e) for name, own in screening["rivals"].items() for e in own]
    entries += [("Prompt", entry) for entry in screening["prompts"]]
    blocks += sections.writers(screening["matching"])
    blocks += closing(entries, language, is_own_population=screening["is_own_population"])
    blocks += sections.all_analyses(history)
    command = particulars.command or sections.REPEAT_SAVED
    blocks += sections.versions(language, command)
    return Report("Class screening report", particulars.title, blocks)


def origin(screening: Screening, row: Row) -> str:
    """Return a note for the student's case that says how the screening picked it."""
    return (
        f"This case was opened from the screening of a class ({headline(screening)}). The result "
        f"there for this student: {state(row).lower()}. Both rest on the same texts, so they are "
        f"one piece of evidence, not two. Quote the screening's, which allows for the whole class. "
        f"{_MOSTLY_FALSE}"
    )


def assessed_rows(screening: Screening) -> list[Row]:
    return [row for row in screening["rows"] if not row["reason"]]


def _entries(row: Row) -> list[tuple[str, Entry]]:
    return [*(("new", e) for e in row["new"]), *(("earlier", e) for e in row["earlier"])]


def _shortened(text: str) -> str:
    return text[:_PASSAGE_CHARACTERS] + "…" if len(text) > _PASSAGE_CHARACTERS else text


def opening(who: str, result: Sequence[Block], compared_with: str) -> Iterator[Block]:
    yield from sections.opening(
        f"{who}: how far does the style support one of these propositions over the other?",
        [
            "The new submission is by the writer of the student's earlier work.",
            "It is by another writer, who is like the classmates.",
        ],
    )
    yield from result
    yield Paragraph(compared_with, "Compared with whom.")
    own = NO_FINDING, f"{_MOSTLY_FALSE} {sections.STYLE_ALONE}", _NO_CLEARANCE
    yield from sections.limits(*own, sections.NO_PROBABILITY, sections.MACHINE_TEXT)


def closing(
    entries: Sequence[tuple[str, Entry]],
    language: Language,
    own: float | None = None,
    *,
    is_own_population: bool,
) -> Iterator[Block]:
    """Yield the assumptions, items, method and validation. `own` is one student's log10 ratio."""
    fit, is_own = shipped_fit(language), is_own_population
    yield from sections.assumptions(
        "Each file was matched to the right student, who wrote the earlier work alone.",
        sections.ONE_KIND,
    )
    yield from sections.items(entries, is_printed=len(entries) <= _MOST_PRINTED_ITEMS)
    yield from sections.method(language, _METHOD if is_own else sections.RATIO_METHOD)
    yield Heading("Validation")
    if is_own:
        yield Paragraph(
            f"The threshold was set on simulated classes of 2 to 23, made from {fit.texts}. There, "
            f"{fit.false_flags} of the honest submissions were flagged, and {fit.misses} of those "
            "by an outsider were not. With less text, more outsiders are missed. These rates come "
            "from the writers who set the threshold; the documentation has those for others."
        )
        mark = (0.0, "A ratio of 1") if own is None else (own, "This student")
        quantiles = np.array(fit.own_quantiles), np.array(fit.outsider_quantiles)
        yield figures.tippett(*quantiles, *mark)
    else:
        yield Paragraph(
            f"Each student's threshold is the ratio below which {HONEST_FLAGGED:.0%} of the true "
            "authors fell, in the validation cases most like theirs. Open a student as a case for "
            "the bounds, both error rates and a Tippett plot."
        )
