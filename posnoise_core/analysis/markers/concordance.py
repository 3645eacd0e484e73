"""Every use of a word or a phrase that the user types."""

import re
from collections.abc import Iterable, Sequence

from posnoise_core.analysis.markers.forms import Prose
from posnoise_core.analysis.preparation import mark, prose_of
from posnoise_core.documents.document import Document
from posnoise_core.documents.typography import homogenise
from posnoise_core.languages import Language
from posnoise_core.methods.built_in import Line


def searchable(name: str, documents: Sequence[Document], language: Language) -> Prose:
    """Return one writer's prose in plain typography."""
    proses = map(prose_of, mark(documents, language))
    return Prose(name, [Document(one.name, homogenise(one.text)) for one in proses])


def concordance(typed: str, sides: Iterable[Prose]) -> list[Line]:
    """Return its uses as whole words, in any letter case. Signs are found anywhere."""
    if not (sought := homogenise(typed)):
        return []
    opens = r"(?<!\w)" if sought[0].isalnum() else ""
    closes = r"(?!\w)" if sought[-1].isalnum() else ""
    return [line for side in sides for line in side.lines(opens + re.escape(sought) + closes)]
