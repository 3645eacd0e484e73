"""PAN answer files."""

import json
from collections.abc import Mapping


def answer_file(scores: Mapping[str, float], *, json_lines: bool) -> bytes:
    """Return a file in the 2013-15 or 2020-23 form. Scores are not rounded: 0.5 is no answer."""
    lines = (
        json.dumps({"id": name, "value": score}) if json_lines else f"{name} {score}"
        for name, score in scores.items()
    )
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "replace")
