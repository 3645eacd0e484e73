"""The report on one case. Page one is for a panel, and the rest lets an expert check it."""

from collections.abc import Iterator, Sequence

from posnoise_core.analysis import inventory
from posnoise_core.analysis.attribute.ranking import Ranking
from posnoise_core.analysis.findings import THE_KNOWN_WRITER, Findings, rivals_of
from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.text_checks import Check
from posnoise_core.analysis.verify import sensitivity
from posnoise_core.analysis.verify.verdict import DIFFERENT, SAME, Verdict
from posnoise_core.calibration import scale
from posnoise_core.documents.document import left_out_of
from posnoise_core.plurals import counted
from posnoise_core.reporting import case_evidence, figures, rank_report, sections
from posnoise_core.reporting.blocks import (
    Block,
    Cell,
    Heading,
    Paragraph,
    Particulars,
    Points,
    Report,
    Result,
    Table,
)
from posnoise_core.workspace.history import Analysis, extended
from posnoise_core.workspace.saved_case import SavedCase

_EXAMPLES, _EXAMPLE_CHARACTERS, _WARNINGS_IN_FULL = 10, 400, 3
_MOST_PRINTED_AUTHORS = 100
_TWO_KINDS = "The texts are of about one time. One person writes differently over the years."


def report(saved: SavedCase, findings: Findings, command: str = "") -> Report:
    """Return the report. `command` gave the result, if one did."""
    verdict = findings.verdict
    ranking = findings.ranking
    own = [Analysis.of_verdict(verdict), *(Analysis.of_ranking(ranking) if ranking else ())]
    history = extended(saved.history, own)
    is_across = verdict.comparison and verdict.comparison.is_across_kinds
    blocks = [
        *_first_page(findings, sections.other_analyses(history, own), ranking),
        *sections.examiner(Particulars(saved.case.name, saved.examiner, saved.notes)),
        *sections.assumptions(sections.ONE_WRITER, _TWO_KINDS if is_across else sections.ONE_KIND),
        *_items(saved, verdict, ranking),
        *sections.method(verdict.language, sections.RATIO_METHOD),
        *_population(saved, verdict),
        *case_evidence.blocks(findings),
        *(rank_report.candidates(ranking) if ranking else ()),
        *_checks(findings.checks),
        *sections.all_analyses(history),
        *_changes(verdict),
        *sections.versions(
            verdict.language, command or "posnoise verify --case SAVED-CASE", saved.model
        ),
    ]
    return Report("Authorship comparison report", saved.case.name, blocks)


def subject(saved: SavedCase) -> str:
    """Return the name that the case's files are named after."""
    return saved.case.name or saved.case.questioned.name.replace("\\", "/").rpartition("/")[2]


def _first_page(
    findings: Findings, other_analyses: Sequence[str], ranking: Ranking | None
) -> Iterator[Block]:
    verdict = findings.verdict
    known = counted(len(verdict.case.known), "known text")
    yield from sections.opening(
        f"How far does the style of “{verdict.case.questioned.name[:150]}” (the questioned text), "
        f"compared with {known}, support one of these propositions over the other?",
        [f"The questioned text is by {who}." for who in (f"{SAME} (the candidate)", DIFFERENT)],
    )
    if verdict.comparison:
        yield Result(verdict.wording, verdict.statement)
        yield figures.ruler(verdict.log10_lr)
        yield Paragraph(verdict.error_rate, "How often such an answer is wrong.")
        yield Paragraph(verdict.population, "Compared with whom.")
        yield sections.next_step(verdict.next_step)
    else:
        yield Result(verdict.wording, verdict.statement)
        yield Paragraph("No ratio is given. This says nothing for or against the candidate.")
    yield from sections.limits(*sections.LIMITS_OF_A_RATIO)
    flagged = [check for check in findings.checks if check.flagged]
    warnings = [f"{check.title}. {check.finding}" for check in flagged[:_WARNINGS_IN_FULL]]
    if further := ", ".join(check.title.lower() for check in flagged[_WARNINGS_IN_FULL:]):
        warnings.append(f"Also, under Checks: {further}.")
    if doubt := sensitivity.doubt(findings.sensitivity, verdict.log10_lr):
        warnings.append(doubt)
    if ranking:
        own = THE_KNOWN_WRITER, *(a.name for a in findings.own_candidates)
        supported = (r["name"] for r in ranking["rows"] if r["verdict"] == "same")
        if names := "; ".join(name for name in supported if name not in own)[:300]:
            warnings.insert(0, f"Other candidates got support: {names}. See All candidates.")
        if (favourite := ranking["favourite"]) and favourite not in own:
            warnings.insert(0, f"Among the candidates, the style points to another: {favourite}.")
        warnings.append(f"{len(ranking['rows'])} candidates were tried. {ranking['chance']}")
    warnings += other_analyses
    yield from sections.warnings(warnings)


def _items(saved: SavedCase, verdict: Verdict, ranking: Ranking | None) -> Iterator[Block]:
    questioned, *known = own = inventory.entries_of(verdict.prepared)
    listed: list[tuple[str, Entry]] = [("Questioned", questioned), *(("Known", e) for e in known)]
    further = {author.name for author in rivals_of(saved.case, saved.candidates)}
    for row in ranking["rows"] if ranking else ():
        if row["name"] in further:
            listed += [(f"Candidate {row['name']}", entry) for entry in row["items"][1:]]
    yield from sections.items(listed)
    rows: list[list[Cell]] = [
        [kind.capitalize(), *tally] for kind, tally in left_out_of(verdict.prepared.marked).items()
    ]
    if shared := verdict.prepared.shared:
        rows.append(["Also in a known text", len(shared), sum(len(s.split()) for s in shared)])
    total = sum(entry["left_out"] for entry in own)
    if rest := total - sum(words for *_, words in rows if isinstance(words, int)):
        rows.append(
            ["Other: repeated messages, and words joined or split (see Changes)", None, rest]
        )
    if rows:
        yield Paragraph("What was left out of the questioned and the known texts:")
        yield Table("Left out", ["Kind", "Passages", "Words"], [*rows, ["All", None, total]])


def _population(saved: SavedCase, verdict: Verdict) -> Iterator[Block]:
    yield Heading("The population")
    yield Paragraph(
        f"Proposition 2 refers to these writers. The built-in model was fitted on "
        f"{verdict.language.fitted_on}. {verdict.population} "
        "The model holds rates and weights, and no list of writers, so whether a candidate's "
        "published texts were among them must be checked against its documentation."
    )
    if verdict.comparison:
        steps = scale.step(verdict.comparison.validation.log10_lrs)
        undecided = f" Of all {len(steps):,}, {int((steps == 0).sum()):,} were inconclusive."
        yield Paragraph(verdict.track_record + undecided, "How often the method misleads.")
    if saved.model:
        yield Paragraph("A saved model was given. Its SHA-256 is under Repeating this.")
    if population := saved.population:
        rows: list[list[Cell]] = [
            [a.name, len(a.documents), sum(len(d.text.split()) for d in a.documents)]
            for a in population.authors
        ]
        is_printed = len(rows) <= _MOST_PRINTED_AUTHORS
        yield Paragraph(
            f"The examiner gave the reference texts “{population.name}”, by "
            f"{counted(len(rows), 'author')}. Any who has a text of the case is left out."
            + ("" if is_printed else " The spreadsheet lists them.")
        )
        yield Table("Population", ["Author", "Texts", "Words"], rows, is_printed)


def _checks(checks: Sequence[Check]) -> Iterator[Block]:
    yield Heading("Checks")
    for check in sorted(checks, key=lambda check: not check.flagged):
        yield Paragraph(check.finding, ("Warning: " if check.flagged else "") + f"{check.title}.")
        examples = [
            text[:_EXAMPLE_CHARACTERS] + "…" if len(text) > _EXAMPLE_CHARACTERS else text
            for text in check.examples[:_EXAMPLES]
        ]
        if more := len(check.examples) - len(examples):
            examples.append(f"And {more:,} more, in the spreadsheet.")
        if examples:
            yield Points(examples)
    rows = [
        [check.title, "warning" if check.flagged else "", check.finding, example]
        for check in checks
        for example in check.examples or [""]
    ]
    yield Table("Checks", ["Check", "State", "Finding", "Instance"], rows, is_printed=False)


def _changes(verdict: Verdict) -> Iterator[Block]:
    yield Heading("Changes made to the texts")
    changes = verdict.prepared.changes
    yield Paragraph("The originals are kept as they came." if changes else "Nothing was changed.")
    if changes:
        yield Table("Changes", ["Item", "Change"], changes)
