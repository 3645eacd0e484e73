"""The markers and the prose of cases that share a questioned text."""

from collections.abc import Mapping

from posnoise_core.analysis.markers.finding import Side
from posnoise_core.analysis.markers.forms import Prose
from posnoise_core.analysis.markers.table import MOST_COLUMNS, Markers, markers
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.analysis.verify.verifier import Verifier

QUESTIONED = "Questioned"


def markers_of(verdicts: Mapping[str, Verdict], verifier: Verifier) -> Markers | None:
    """Return the markers for each writer whose case was assessed. The first gives the text."""
    assessed = [(name, one, one.comparison) for name, one in verdicts.items() if one.comparison]
    if not assessed:
        return None
    _, first, comparison = assessed[0]
    questioned = Side(Prose(QUESTIONED, [first.prepared.prose.questioned]), comparison.questioned)
    writers = [Side(Prose(n, one.prepared.prose.known), c.known, 1) for n, one, c in assessed]
    others = [Prose(a.name, a.documents) for a in verifier.reference_authors(first.prepared.prose)]
    others += [side.prose for side in writers[MOST_COLUMNS:]]
    return markers(questioned, writers, others, verifier.general_scorer, verifier.language)
