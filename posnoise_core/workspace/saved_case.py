"""A case with all that goes with it, as a case file holds it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from posnoise_core.corpora import loading
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers.table import Correction, Corrections
from posnoise_core.languages import all_languages
from posnoise_core.methods.built_in import KINDS, NamedKinds
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.stored_result import StoredResult

KIND_SETTINGS = ("questioned_kind", "known_kind")


@dataclass(frozen=True)
class SavedCase:
    case: Case
    notes: str = ""
    population: Population | None = None
    model: bytes | None = None
    """A population's model file, as it was given."""
    candidates: Sequence[Author] = ()
    settings: Mapping[str, str | int] = field(default_factory=dict)
    """The language, the named kinds, and choices for the published methods."""
    result: StoredResult | None = None
    examiner: str = ""
    history: Sequence[Analysis] = ()
    training: tuple[tuple[str, bytes], ...] = ()
    """The files of the corpus that the published methods are fitted on, with their names."""
    training_matching: Mapping[str, Correction] = field(default_factory=dict)

    @property
    def kinds(self) -> NamedKinds:
        """The kinds that the user named, if any."""
        given = (self.settings.get(name) for name in KIND_SETTINGS)
        questioned, known = (
            kind if isinstance(kind, str) and kind in KINDS else None for kind in given
        )
        return NamedKinds(questioned, known)

    def with_kinds(self, kinds: NamedKinds) -> "SavedCase":
        """Return the case with those of the kinds that are named."""
        sides = zip(KIND_SETTINGS, (kinds.questioned, kinds.known), strict=True)
        return replace(self, settings={**self.settings, **{n: kind for n, kind in sides if kind}})

    def training_corpus(self) -> Corpus | None:
        if not self.training:
            return None
        files = loading.as_corpus(Files.uploaded(self.training), lambda notice: None)
        return loading.load_training(files, Corrections(self.training_matching))

    @property
    def language_code(self) -> str | None:
        """The language that the user set, if any."""
        codes = (language.code for language in all_languages())
        return next((code for code in codes if code == self.settings.get("language")), None)
