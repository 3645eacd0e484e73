"""From a case's texts to a verdict: homogenise, check, mask, score."""

from dataclasses import dataclass

from posnoise_core.casework.admission import obstacle
from posnoise_core.corpora.case import Case
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagger import Tag
from posnoise_core.texts.reading import Document
from posnoise_core.texts.typography import homogenise
from posnoise_core.verifiers import coav, thresholds
from posnoise_core.verifiers.thresholds import Bands, Outcome

METHODS = ("coav",)
CAUTION = (
    "This is a lead, not proof, and the score is not a probability. The training cases are "
    "fiction, articles, forum posts and mail. On other kinds of text, errors either way can be "
    "far more common: in official speeches, for one, strangers often pass for one author."
)
_HEADLINES = {
    "same": "Points to the same author",
    "different": "Points to different authors",
    "inconclusive": "Inconclusive",
}


@dataclass(frozen=True)
class Verdict:
    masking: Masking
    score: float
    bands: Bands
    obstacle: str | None = None
    """Why the case cannot be assessed. The score is then 0.5."""

    @property
    def outcome(self) -> Outcome:
        return self.bands.outcome(self.score)

    @property
    def headline(self) -> str:
        return "Cannot assess" if self.obstacle else _HEADLINES[self.outcome]

    @property
    def explanation(self) -> str:
        if self.obstacle:
            return self.obstacle
        bands = self.bands
        if self.outcome == "same":
            where = f"{bands.same_above:.2f} to 1"
            own, strangers = bands.same_author_called_same, bands.strangers_called_same
        elif self.outcome == "different":
            where = f"0 to {bands.different_below:.2f}"
            own, strangers = bands.same_author_called_different, bands.strangers_called_different
        else:
            where = f"{bands.different_below:.2f} to {bands.same_above:.2f}"
            own = 1 - bands.same_author_called_same - bands.same_author_called_different
            strangers = 1 - bands.strangers_called_same - bands.strangers_called_different
        return (
            f"The score is {self.score:.2f}, on a scale from 0 (unlike) to 1 (alike). In the "
            f"training cases, {own:.0%} of pairs by one author scored {where}, and so did "
            f"{strangers:.0%} of pairs by different authors."
        )


def prepared(case: Case) -> Case:
    """Homogenised, with a known text that was given twice counted once."""
    known = {homogenise(document.text): document.name for document in case.known}
    return Case(
        Document(case.questioned.name, homogenise(case.questioned.text)),
        tuple(Document(name, text) for text, name in known.items()),
    )


def masked_words(case: Case, masking: Masking, tag: Tag) -> tuple[list[str], list[str]]:
    """The questioned and the known side of a prepared case, as COAV reads them."""
    known = [masking.apply(document.text, tag) for document in case.known]
    return masking.apply(case.questioned.text, tag).split(), coav.pooled_words(known)


def verify(case: Case, masking: Masking, tag: Tag) -> Verdict:
    case, fitted = prepared(case), thresholds.shipped(masking)
    if reason := obstacle(case):
        return Verdict(masking, 0.5, fitted.bands, reason)
    comparison = coav.compare(*masked_words(case, masking, tag))
    return Verdict(masking, fitted.coav.score(comparison), fitted.bands)


def topic_warning(unmasked: Verdict, masked: Verdict) -> str | None:
    """What it means when the verdict on the original texts does not survive masking."""
    if unmasked.outcome in ("inconclusive", masked.outcome):
        return None
    cause = "a shared topic" if unmasked.outcome == "same" else "a difference in topic"
    return (
        f'Unmasked, the case reads "{unmasked.headline}". With the topic words masked, it reads '
        f'"{masked.headline}". The unmasked verdict may rest on {cause}, not on style.'
    )
