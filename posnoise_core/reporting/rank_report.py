"""The report on several candidates for one questioned text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from posnoise_core.analysis.attribute.published import Placed
from posnoise_core.analysis.attribute.ranking import Ranking, Rankings, Row
from posnoise_core.analysis.inventory import Entry, words_used
from posnoise_core.analysis.verify.verdict import AMPLE_WORDS
from posnoise_core.calibration import scale
from posnoise_core.intake.writers.table import as_records
from posnoise_core.languages import Language
from posnoise_core.plurals import counted
from posnoise_core.reporting import figures, marker_evidence, rank_evidence, sections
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

TWO_RATIOS = (
    "The ratio against the others answers which of the candidates it is, and assumes that it is "
    "one of them. It sets the order. The ratio against anyone answers whether it is this candidate "
    "or another writer of such texts. The two come from the same texts, so never multiply them. "
    "What the questioned text shares with a candidate's texts is left out for that candidate alone."
)
_FIRST_IS_NO_SUPPORT = (
    "Coming first does not show that a candidate wrote the text. If the writer is none of them, "
    "one still comes first, and can do so by a wide margin."
)
EACH_BY_ITSELF = (
    "Each text was judged by itself. Texts by one writer tend to err the same way, so their "
    "results are not independent, and their ratios must not be multiplied."
)
_RIVALS_METHOD = (
    "For the ratio against the other candidates, their scores are set against one another, so that "
    "whatever the kind of text adds to all of them cancels out. The others all count alike."
)
_WARNINGS_ON_PAGE_ONE = 5


def questioned(ranking: Ranking) -> Entry:
    return ranking["rows"][0]["items"][0]


def analyses(rankings: Rankings) -> list[Analysis]:
    return [line for ranking in rankings["each"] for line in Analysis.of_ranking(ranking)]


def report(rankings: Rankings, particulars: Particulars, language: Language) -> Report:
    each, own = rankings["each"], analyses(rankings)
    history, is_single = extended(particulars.history, own), len(each) == 1
    known = {
        (row["name"], e["sha256"], e["name"]): e
        for r in each
        for row in r["rows"]
        for e in row["items"][1:]
    }
    blocks: list[Block] = [
        *(_opening(each[0]) if is_single else _overview(each)),
        *sections.limits(_FIRST_IS_NO_SUPPORT, *sections.LIMITS_OF_A_RATIO),
        *sections.warnings([*sections.other_analyses(history, own), *_warnings(each)]),
        *sections.examiner(particulars),
        *(_details(each[0]) if is_single else _each_in_brief(each)),
        *rank_evidence.map_blocks(rankings["map"]),
        *sections.writers(as_records(particulars.matching)),
        *sections.assumptions(sections.ONE_WRITER, sections.ONE_KIND),
        *sections.items(
            [("Questioned", questioned(ranking)) for ranking in each]
            + [(f"Candidate {name}", entry) for (name, _, _), entry in known.items()]
        ),
        *sections.method(language, sections.RATIO_METHOD, _RIVALS_METHOD),
        *(_validation(each[0]) if is_single else ()),
        *sections.all_analyses(history),
        *sections.versions(language, particulars.command or sections.REPEAT_SAVED),
    ]
    return Report("Report on several candidates", particulars.title, blocks)


def headline(rankings: Rankings) -> str:
    if len(each := rankings["each"]) == 1:
        return each[0]["headline"]
    decided = sum(bool(ranking["favourite"]) for ranking in each)
    return (
        f"If each is by one of them, the style points to a candidate for {decided} of {len(each)} "
        "texts"
    )


def next_step(ranking: Ranking) -> str:
    leading = [row for row in ranking["rows"] if not row["reason"]][:2]
    if short := [row["name"] for row in leading if words_used(row["items"][1:]) < AMPLE_WORDS]:
        return f"Add known texts by {' and by '.join(short)}: {AMPLE_WORDS:,} words each tell more."
    if ranking["among"] and not ranking["among"]["confusion"]:
        return "Add a second text by each candidate, so that the method can be tried on them."
    if not leading:
        return ""
    return (
        "Add anyone else who could have written it. The choice is only among those named, and each "
        "further writer shows what is usual in such texts."
    )


def leading_ratios(ranking: Ranking) -> dict[str, float]:
    """Return the log10 ratio that sets the order, for each candidate who was assessed."""
    rows = (row for row in ranking["rows"] if not row["reason"])
    return {
        r["name"]: r["log10_lr"] if (own := r["log10_lr_rivals"]) is None else own for r in rows
    }


def table(ranking: Ranking) -> Table:
    has_rivals = bool(ranking["among"])

    def cells(number: int, row: Row) -> list[Cell]:
        rivals = row["log10_lr_rivals"]
        first = ["" if rivals is None else scale.written(rivals)] if has_rivals else []
        second = "" if row["reason"] else scale.written(row["log10_lr"])
        return [number, row["name"], words_used(row["items"][1:]), *first, second, row["wording"]]

    header = ["No.", "Candidate", "Words", *(["Ratio against the others"] if has_rivals else [])]
    header += ["Ratio against anyone", "Result against anyone"]
    return Table("Candidates", header, [cells(*one) for one in enumerate(ranking["rows"], start=1)])


def each_table(each: Sequence[Ranking]) -> Table:
    def cells(ranking: Ranking) -> list[Cell]:
        first, name = ranking["rows"][0], questioned(ranking)["name"]
        if first["reason"]:
            return [name, "", "", "", "", f"Cannot assess. {first['reason']}"]
        rivals = "" if (ratio := first["log10_lr_rivals"]) is None else scale.written(ratio)
        words, ratios = questioned(ranking)["used"], (rivals, scale.written(first["log10_lr"]))
        return [name, words, first["name"], *ratios, ranking["headline"]]

    header = [
        "Text",
        "Words",
        "First",
        "Ratio against the others",
        "Ratio against anyone",
        "Result",
    ]
    return Table("Questioned texts", header, list(map(cells, each)))


def placed_table(placed: Sequence[Placed]) -> Table:
    rows: list[list[Cell]] = [
        [number, one.name, None if one.reason else one.score, one.reason or one.wording]
        for number, one in enumerate(placed, start=1)
    ]
    return Table("By a published method", ["No.", "Candidate", "Score", "Result"], rows)


def remarks(ranking: Ranking) -> Iterator[tuple[str, str]]:
    """Yield each remark once, after the names of the candidates whose comparison it is on."""
    names = defaultdict(list)
    for row in ranking["rows"]:
        senders = [f"Taken as the owner: {'; '.join(row['senders'])}."] if row["senders"] else []
        for remark in filter(None, (row["reason"], *senders, *row["warnings"])):
            names[remark].append(row["name"])
    for remark, own in names.items():
        yield "All" if len(own) == len(ranking["rows"]) > 1 else "; ".join(own), remark


def candidates(ranking: Ranking) -> Iterator[Block]:
    yield Heading("All candidates")
    yield Paragraph(f"{ranking['choice']} {ranking['conclusion']}".strip())
    yield table(ranking)
    yield Paragraph(f"{TWO_RATIOS} {scale.SOURCE}", is_small=True)
    if listed := list(remarks(ranking)):
        yield Table("Remarks", ["Candidate", "Remark"], listed)
    rows: list[list[Cell]] = [
        [row["name"], scale.written(row["unbounded"]), scale.between(row["bounds"])]
        for row in ranking["rows"]
        if row["unbounded"] is not None and row["bounds"]
    ]
    yield Table("Bounds", ["Candidate", "Against anyone, before the bounds", "Bounds"], rows, False)
    yield from rank_evidence.blocks(ranking)


def _question(subject: str, count: int) -> Iterator[Block]:
    yield from sections.opening(
        f"For each of {counted(count, 'candidate')}, the style of {subject} is weighed twice. How "
        "far does it support that this candidate wrote it, against each of these alternatives?",
        ["One of the other candidates wrote it.", "Any other writer of such texts wrote it."],
    )


def _opening(ranking: Ranking) -> Iterator[Block]:
    yield from _question(f"“{questioned(ranking)['name'][:150]}”", len(ranking["rows"]))
    yield Result(ranking["headline"], f"{ranking['choice']} {ranking['conclusion']}".strip())
    if ratios := leading_ratios(ranking):
        against = "the others" if ranking["among"] else "anyone"
        named = "; ".join(f"{at}. {name[:40]}" for at, name in enumerate(list(ratios)[:5], start=1))
        caption = f"Each candidate against {against}: {named}{'; …' if len(ratios) > 5 else '.'}"
        caption += " Support begins at the dashed lines."
        yield figures.ratio_bars(list(ratios.values()), np.log10([0.5, 2]).tolist(), caption)
    if ranking["among"]:
        yield Paragraph(ranking["among"]["track_record"], "How often the choice misleads.")
    if ranking["chance"]:
        yield Paragraph(ranking["chance"], "If it is none of them.")
    if step := next_step(ranking):
        yield sections.next_step(step)


def _overview(each: Sequence[Ranking]) -> Iterator[Block]:
    yield from _question(f"each of {len(each):,} texts", len(each[0]["rows"]))
    yield Result(headline(Rankings(each=list(each), map=None)), EACH_BY_ITSELF)
    yield each_table(each)
    yield Paragraph(TWO_RATIOS, is_small=True)


def _warnings(each: Sequence[Ranking]) -> list[str]:
    """Return the gist of the warnings on the two who lead, and name who else has any."""
    leading = each[0]["rows"][:2] if len(each) == 1 else []
    names = defaultdict(list)
    for row in leading:
        for warning in row["warnings"]:
            names[re.split(r"(?<=\.) (?=[A-Z])", warning)[0]].append(row["name"])
    listed = [f"{' and '.join(own)}: {gist}" for gist, own in names.items()][:_WARNINGS_ON_PAGE_ONE]
    warned = dict.fromkeys(r["name"] for one in each for r in one["rows"] if r["warnings"])
    everyone = f"The tables of remarks have all warnings in full, on: {', '.join(warned)[:500]}."
    return [*listed, everyone] if warned else []


def _details(ranking: Ranking) -> Iterator[Block]:
    yield from candidates(ranking)
    if not (first := ranking["rows"][0])["reason"]:
        yield from sections.posterior_odds(
            first["log10_lr"], f"{first['name']} wrote the text, and not any other writer,"
        )
    yield from marker_evidence.blocks(ranking["markers"])


def _each_in_brief(each: Sequence[Ranking]) -> Iterator[Block]:
    yield Heading("Each text")
    yield Paragraph("Judge a text alone to have a report with its habits and markers.")
    for number, ranking in enumerate(each, start=1):
        among, rows = ranking["among"], table(ranking)
        yield Heading(questioned(ranking)["name"], 2)
        record = among["track_record"] if among else ""
        yield Paragraph(" ".join(filter(None, [ranking["choice"], ranking["conclusion"], record])))
        yield Table(f"Candidates {number}", rows.header, rows.rows)
        if listed := list(remarks(ranking)):
            yield Table(f"Remarks {number}", ["Candidate", "Remark"], listed)


def _validation(ranking: Ranking) -> Iterator[Block]:
    if ranking["validation"]:
        authors, strangers = map(np.array, ranking["validation"])
        yield Heading("The validation of the ratio against anyone")
        yield Paragraph(
            f"For the first candidate: {ranking['population']} {ranking['track_record']}"
        )
        first = ranking["rows"][0]["log10_lr"]
        yield figures.tippett(authors, strangers, first, "The first candidate")
