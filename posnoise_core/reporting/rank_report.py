"""The report on several candidates for one questioned text."""

from collections.abc import Iterator

import numpy as np

from posnoise_core.analysis.attribute.ranking import Ranking, Row
from posnoise_core.analysis.inventory import words_used
from posnoise_core.calibration import scale
from posnoise_core.intake.readers.extraction import counted
from posnoise_core.intake.writers.table import as_records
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

ORDER = (
    "Where the bounds make two ratios equal, the ratio before the bounds decides the order. "
    "What the questioned text shares with a candidate's texts is left out for that candidate alone."
)
_FIRST_IS_NO_SUPPORT = "Coming first is not support. The writer may be none of the candidates."


def report(ranking: Ranking, particulars: Particulars, language: Language) -> Report:
    rows, questioned = ranking["rows"], ranking["rows"][0]["items"][0]
    warned = ", ".join(row["name"] for row in rows if row["warnings"])[:500]
    own = Analysis.of_ranking(ranking)
    history = extended(particulars.history, own)
    warnings = sections.other_analyses(history, own)
    warnings += [f"See All candidates for warnings on: {warned}."] if warned else []
    blocks: list[Block] = [
        *sections.opening(
            f"For each of {len(rows)} candidates: how far does the style of “{questioned['name']}” "
            "support one of these propositions over the other?",
            ["It is by this candidate.", "It is by another writer of such texts."],
        ),
        Result(headline(ranking), ranking["conclusion"]),
        Paragraph(ranking["chance"] or "It needs two who can be assessed.", "Trying many."),
        Paragraph(scale.SOURCE, is_small=True),
        *sections.limits(_FIRST_IS_NO_SUPPORT, *sections.LIMITS_OF_A_RATIO),
        *sections.warnings(warnings),
        *sections.examiner(particulars),
        *candidates(ranking),
        *sections.writers(as_records(particulars.matching)),
        *sections.assumptions(sections.ONE_WRITER, sections.ONE_KIND),
        *sections.items(
            [("Questioned", questioned)]
            + [(f"Candidate {row['name']}", entry) for row in rows for entry in row["items"][1:]]
        ),
        *sections.method(language, sections.RATIO_METHOD),
    ]
    if ranking["validation"]:
        authors, strangers = map(np.array, ranking["validation"])
        blocks += [
            Heading("The population and the validation"),
            Paragraph(
                f"For the first candidate: {ranking['population']} {ranking['track_record']}"
            ),
            figures.tippett(authors, strangers, rows[0]["log10_lr"], "The first candidate"),
        ]
    blocks += sections.all_analyses(history)
    blocks += sections.versions(language, particulars.command or sections.REPEAT_SAVED)
    return Report("Report on several candidates", particulars.title, blocks)


def headline(ranking: Ranking) -> str:
    rows = ranking["rows"]
    if all(row["reason"] for row in rows):
        return "Cannot assess"
    supported = sum(row["verdict"] == "same" for row in rows)
    return f"Support for {supported or 'none'} of {counted(len(rows), 'candidate')}"


def table(ranking: Ranking) -> Table:
    def cells(number: int, row: Row) -> list[Cell]:
        weights = ["", "", ""]
        if row["unbounded"] is not None and row["bounds"]:
            ratios = map(scale.written, (row["log10_lr"], row["unbounded"]))
            weights = [*ratios, scale.between(row["bounds"])]
        return [number, row["name"], words_used(row["items"][1:]), *weights, row["wording"]]

    header = ["No.", "Candidate", "Words", "Ratio", "Before the bounds", "Bounds", "Result"]
    return Table("Candidates", header, [cells(*one) for one in enumerate(ranking["rows"], start=1)])


def remarks(ranking: Ranking) -> Iterator[tuple[str, str]]:
    """Yield a candidate's name with each remark on their comparison."""
    for row in ranking["rows"]:
        senders = [f"Taken as the owner: {'; '.join(row['senders'])}."] if row["senders"] else []
        for remark in filter(None, (row["reason"], *senders, *row["warnings"])):
            yield row["name"], remark


def candidates(ranking: Ranking) -> Iterator[Block]:
    yield Heading("All candidates")
    yield Paragraph(f"{ranking['conclusion']} {ORDER}")
    yield table(ranking)
    if ratios := [row["unbounded"] for row in ranking["rows"] if row["unbounded"] is not None]:
        caption = "The gaps between the candidates. Support begins at the dashed lines."
        yield figures.ratio_bars(ratios, np.log10([0.5, 2]).tolist(), "Candidate", caption)
    if listed := list(remarks(ranking)):
        yield Table("Remarks", ["Candidate", "Remark"], listed)
