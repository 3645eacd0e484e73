"""Cases that a score would only mislead about. Each check returns its reason in plain words."""

from posnoise_core.analysis.preparation import Prepared
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.documents.document import Document
from posnoise_core.documents.overlap import plain_words, runs, runs_of, shared_spans
from posnoise_core.errors import CannotAssessError
from posnoise_core.intake.collection import Collection, listed
from posnoise_core.intake.texts import with_chats_split
from posnoise_core.languages import Language
from posnoise_core.masking.vocabulary import foreign_notice, is_foreign
from posnoise_core.methods.built_in.fluency import not_prose
from posnoise_core.methods.masked_case import LeastWords, MaskedCase
from posnoise_core.methods.masker import homogenised
from posnoise_core.methods.published.coav import MIN_KNOWN_WORDS, MIN_QUESTIONED_WORDS
from posnoise_core.methods.tokens import Tokens

# COAV's thresholds are fitted from these lengths up.
LEAST_FOR_PUBLISHED = LeastWords(MIN_QUESTIONED_WORDS, MIN_KNOWN_WORDS)
_MOST_COPIED = 0.5
# Copying this share of a stranger's text moves the distance as far as sharing an author does.
_MOST_SHARED_IN_TRAINING = 0.03
_LEAST_DISTINCT = 0.8


def refusal(prepared: Prepared, least: LeastWords, language: Language) -> str | None:
    """Why no method can assess the case, as far as that is plain without tagging it."""
    case = prepared.prose
    if prepared.shared_share > _MOST_COPIED:
        return (
            f"{case.questioned.name}: {prepared.shared_share:.0%} of it stands in the known texts, "
            "word for word or nearly. It is one of them or a copy, which says nothing of style."
        )
    for document in prepared.marked:
        if reason := _mixed_chat(document):
            return reason
    reason = side_flaw(case, least, language)
    if reason and reason.startswith("Too little"):
        if prepared.shared:
            reason += " Passages that also stand in the known texts do not count."
        if any(len(d.prose) < 0.9 * len(d.text) for d in prepared.marked):
            reason += " What was left out as not the writer's own prose does not count."
    return reason


def check_prose(questioned_name: str, case: MaskedCase, language: Language) -> None:
    """Raises CannotAssessError for a side whose words are no sentences."""
    for side, passage in ((questioned_name, case.questioned), ("The known texts", case.known)):
        assert passage.tokens
        check_sentences(side, passage.tokens, language)


def check_sentences(name: str, tokens: Tokens, language: Language) -> None:
    if flaw := not_prose(tokens[:20_000], shipped_model(language).method, language):
        raise CannotAssessError(f"{name}: this does not read as prose: {flaw}.")


def text_flaw(prose: Document, least_words: int, language: Language) -> str | None:
    """What is wrong with a text that stands on its own."""
    if is_foreign(prose.text, language):
        return foreign_notice(prose.name, prose.text, language)
    if (words := len(prose.text.split())) < least_words:
        return f"Too little prose of its own: {words} words, where {least_words} are needed."
    return _repetition(prose)


def side_flaw(case: Case, least: LeastWords, language: Language) -> str | None:
    """What is wrong with either side of a homogenised case on its own."""
    known = Document("The known texts", " ".join(document.text for document in case.known))
    for document in (case.questioned, *case.known, known):
        if is_foreign(document.text, language):
            return foreign_notice(document.name, document.text, language)
    too_little = least.shortfall(len(case.questioned.text.split()), len(known.text.split()))
    return too_little or _repetition(case.questioned) or _repetition(known)


def admissible(corpus: Corpus, language: Language) -> Corpus:
    """The cases that a published method is fitted on."""

    def is_admissible(case: Case) -> bool:
        return not side_flaw(case, LEAST_FOR_PUBLISHED, language) and not _shares_text(case)

    return corpus.subset(
        [at for at, case in enumerate(corpus.cases) if is_admissible(homogenised(case))]
    )


def _shares_text(case: Case) -> bool:
    text = case.questioned.text
    spans = shared_spans(text, runs_of(document.text for document in case.known))
    shared = sum(len(plain_words(text[start:end])) for start, end in spans)
    return shared > _MOST_SHARED_IN_TRAINING * max(1, len(plain_words(text)))


def _mixed_chat(document: Document) -> str | None:
    """Files are split by sender when they are read. A text that is passed in whole is not."""
    if document.as_is or document.writers:
        return None
    collection = with_chats_split(Collection(document.name, (document,)))
    if not collection.is_mixed:
        return None
    return (
        f"{document.name}: this is a chat between several people "
        f"({listed(collection.by_writer)}). Give one person's messages alone."
    )


def _repetition(document: Document) -> str | None:
    passages = runs(plain_words(document.text))
    if len(set(passages)) >= _LEAST_DISTINCT * len(passages):
        return None
    return f"{document.name}: much of this is repeated word for word. Remove the repeats."
