"""A case with all that goes with it, as a case file holds it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author
from posnoise_core.languages import all_languages
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.stored_result import StoredResult


@dataclass(frozen=True)
class SavedCase:
    case: Case
    notes: str = ""
    population: Population | None = None
    model: bytes | None = None
    """A population's model file, as it was given."""
    candidates: Sequence[Author] = ()
    settings: Mapping[str, str | int] = field(default_factory=dict)
    """The language, and choices for the published methods."""
    result: StoredResult | None = None
    examiner: str = ""
    history: Sequence[Analysis] = ()

    @property
    def language_code(self) -> str | None:
        """The language that the user set, if any."""
        codes = (language.code for language in all_languages())
        return next((code for code in codes if code == self.settings.get("language")), None)
