"""What the commands' JSON and the public functions offer of each result. These keys must last."""

from collections.abc import Iterable, Mapping
from typing import Any

from posnoise_core.analysis.attribute.ranking import Row
from posnoise_core.analysis.link.grouping import Grouping
from posnoise_core.analysis.markers.table import Markers
from posnoise_core.analysis.scan.scanning import Scan, runs_against
from posnoise_core.analysis.screen.result import Screening

Record = dict[str, Any]


def of_screening(screening: Screening) -> list[Record]:
    keys = "author file log10_lr score flagged reason student fits_better shares_with warnings"
    return [_only(keys, row) for row in screening["rows"]]


def of_candidates(rows: Iterable[Row]) -> list[Record]:
    keys = "name verdict log10_lr log10_lr_rivals score wording reason unbounded bounds senders"
    return [_only(f"{keys} warnings", row) for row in rows]


def of_markers(markers: Markers | None) -> list[Record]:
    if not markers:
        return []
    writers, records = markers["writers"], []
    for one in markers["listed"]:
        (questioned, *counts), prefers = one["counts"], [p and p[0] for p in one["prefers"]]
        records.append(
            _only("form kind", one)
            | {"questioned": questioned, "known": counts[0]}
            | {"prefers": {"questioned": prefers[0], "known": prefers[1]}}
            | {"other_writers": one["other_writers"] if markers["other_writers"] else None}
            | ({"candidates": dict(zip(writers, counts, strict=True))} if writers[1:] else {})
        )
    return records


def of_grouping(grouping: Grouping) -> list[Record]:
    return [_only("file group link nearest reason", row) for row in grouping["rows"]]


def of_pairs(grouping: Grouping) -> list[Record]:
    return [_only("first second log10_lr linked", pair) for pair in grouping["pairs"]]


def of_scan(scan: Scan) -> Record:
    start = "word opening heading page"
    return _only("file score flagged reason warnings", scan) | {
        "unlike": [
            _only(start, one["start"])
            | _only("words score", one)
            | {"end_heading": one["last"]["heading"], "end_page": one["last"]["page"]}
            for one in scan["unlike"]
        ],
        "places": [_only(f"{start} score", place) for place in scan["places"]],
        "stretches": [
            _only(start, one["start"]) | _only("words log10_lr wording reason", one)
            for one in scan["stretches"]
        ],
        "attributed": [
            _only(start, one["start"]) | _only("words favourite candidates reason", one)
            for one in (scan["rolling"]["stretches"] if scan["rolling"] else ())
        ],
        "against_known": sum(runs_against(scan)) if scan["stretches"] else None,
    }


def _only(keys: str, row: Mapping[str, object]) -> Record:
    return {key: row[key] for key in keys.split()}
