"""Give the groupings and scans in kept work of format 1 the keys that were added since.

Nothing is computed again. What the release did not find out stays empty.
"""

from typing import Any

from posnoise_core.workspace.workspace import RunResult

_Data = dict[str, Any]


def upgraded(slot: str, result: RunResult) -> RunResult:
    """Return a run's result in the present shape."""
    if slot == "group":
        return result._replace(items=list(map(_grouping, result.items)))
    if slot == "scan":
        return result._replace(items=[list(map(_scan, scans)) for scans in result.items])
    return result


def _grouping(grouping: _Data) -> _Data:
    rows = [{"messages": 1, "warnings": []} | row for row in grouping["rows"]]
    return {"pairs": [], "errors": None} | grouping | {"rows": rows}


def _scan(scan: _Data) -> _Data:
    added: _Data = {"unlike": [], "likeliest": None, "errors": None, "rolling": None}
    with_places = {
        "places": list(map(_place, scan["places"])),
        "curve": list(map(_place, scan["curve"])),
        "stretches": [one | {"start": _place(one["start"])} for one in scan["stretches"]],
    }
    return added | scan | with_places


def _place(place: _Data) -> _Data:
    return {"heading": None, "page": None} | place
