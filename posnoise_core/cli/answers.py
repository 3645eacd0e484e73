"""What `verify` prints of a verdict and of candidates, as JSON and in words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from posnoise_core.analysis import records
from posnoise_core.analysis.attribute import published
from posnoise_core.analysis.attribute.line_up import LineUp
from posnoise_core.analysis.attribute.published import Placed
from posnoise_core.analysis.attribute.ranking import Ranking
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.cli import reports
from posnoise_core.documents.document import left_out_of
from posnoise_core.methods.built_in import BuiltIn
from posnoise_core.reporting import rank_report


class Answer(NamedTuple):
    record: dict[str, Any]
    lines: list[str]


def verdict_record(verdict: Verdict) -> dict[str, Any]:
    record: dict[str, Any] = {
        "verdict": verdict.outcome,
        "score": verdict.pan_score,
        "log10_lr": verdict.log10_lr,
        "wording": verdict.wording,
        "reason": verdict.reason,
        "left_out": left_out_record(verdict),
        "language": verdict.language.code,
    }
    if comparison := verdict.comparison:
        record["bounds"], record["interval"] = comparison.ratio.bounds, comparison.ratio.interval
        record["misleading"] = {
            name: {"count": rate.misled, "cases": rate.cases, "interval": rate.interval}
            for name, rate in comparison.validation.misleading()._asdict().items()
        }
        record["population"], record["kinds"] = verdict.population, verdict.kinds
    return record | {"method": BuiltIn.name, "masking": "posnoise", "k": None}


def left_out_record(verdict: Verdict) -> dict[str, dict[str, int]]:
    counts = left_out_of(verdict.prepared.marked)
    return {kind: tally._asdict() for kind, tally in counts.items()}


def candidate_records(line_up: LineUp, ranking: Ranking) -> list[dict[str, Any]]:
    rows = zip(records.of_candidates(ranking["rows"]), line_up.ranked, strict=True)
    return [row | {"left_out": left_out_record(one.verdict)} for row, one in rows]


def ranking_lines(ranking: Ranking) -> list[str]:
    remarks = (f"{name}: {remark}" for name, remark in rank_report.remarks(ranking))
    answers = f"{ranking['headline']}.", ranking["choice"], ranking["conclusion"]
    errors = ranking["among"]["track_record"] if ranking["among"] else "", ranking["chance"]
    table = reports.lines_of(rank_report.table(ranking))
    return list(filter(None, [*answers, *errors, *table, rank_report.TWO_RATIOS, *remarks]))


def placed_records(placed: Sequence[Placed]) -> list[dict[str, Any]]:
    return [one._asdict() | {"log10_lr": None, "log10_lr_rivals": None} for one in placed]


def placed_lines(placed: Sequence[Placed]) -> list[str]:
    return [*reports.lines_of(rank_report.placed_table(placed)), published.CAUTION]
