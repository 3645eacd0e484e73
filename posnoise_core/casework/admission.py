"""Cases that a score would only mislead about. Each check returns its reason in plain words."""

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.evaluation.preparation import homogenised
from posnoise_core.masking.language import FOREIGN, is_foreign
from posnoise_core.texts.overlap import RUN_WORDS, plain_words, runs, runs_of, shared_spans
from posnoise_core.texts.reading import Document
from posnoise_core.verifiers.coav import MIN_KNOWN_WORDS, MIN_QUESTIONED_WORDS
from posnoise_core.verifiers.contract import too_little

# Copying this share of a stranger's text moves the distance as far as sharing an author does.
_MOST_SHARED = 0.03
_LEAST_DISTINCT = 0.8


def obstacle(case: Case) -> str | None:
    """Why the published methods cannot assess the case, or None if they can."""
    case = homogenised(case)
    return unfit(case, MIN_QUESTIONED_WORDS, MIN_KNOWN_WORDS) or _copying(case)


def unfit(case: Case, least_questioned: int, least_known: int) -> str | None:
    """What is wrong with either side of a homogenised case on its own."""
    known = Document("The known texts", " ".join(document.text for document in case.known))
    for document in (case.questioned, *case.known, known):
        if is_foreign(document.text):
            return f"{document.name}: {FOREIGN}"
    for side, document, least in (
        ("questioned", case.questioned, least_questioned),
        ("known", known, least_known),
    ):
        if (count := len(document.text.split())) < least:
            return too_little(side, count, least)
    return _repetition(case.questioned) or _repetition(known)


def admissible(corpus: Corpus) -> Corpus:
    return corpus.subset([at for at, case in enumerate(corpus.cases) if not obstacle(case)])


def _copying(case: Case) -> str | None:
    text = case.questioned.text
    spans = shared_spans(text, runs_of(document.text for document in case.known))
    shared = sum(len(plain_words(text[start:end])) for start, end in spans)
    if (share := shared / max(1, len(plain_words(text)))) <= _MOST_SHARED:
        return None
    opening = " ".join(plain_words(text[slice(*spans[0])])[:RUN_WORDS])
    return (
        f"{share:.0%} of the questioned text also stands word for word in the known texts, "
        f'starting at "{opening}". Copying says nothing of authorship: remove the shared '
        "passages, such as quotations and signatures."
    )


def _repetition(document: Document) -> str | None:
    passages = runs(plain_words(document.text))
    if len(set(passages)) >= _LEAST_DISTINCT * len(passages):
        return None
    return f"{document.name}: much of this is repeated word for word. Remove the repeats."
