"""Cases that a score would only mislead about. Each check returns its reason in plain words."""

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.evaluation.preparation import homogenised
from posnoise_core.masking import english
from posnoise_core.texts.overlap import RUN_WORDS, plain_words, runs
from posnoise_core.texts.reading import Document
from posnoise_core.verifiers.coav import MIN_KNOWN_WORDS, MIN_QUESTIONED_WORDS
from posnoise_core.verifiers.contract import too_little

# Below every training text, and above other languages, tables and word lists.
_LEAST_SHARE_BY_RANK = {100: 0.18, 10_000: 0.5}
_CHARACTERS_TO_JUDGE = 400
# Copying this share of a stranger's text moves the distance as far as sharing an author does.
_MOST_SHARED = 0.03
_LEAST_DISTINCT = 0.8


def obstacle(case: Case) -> str | None:
    """Why the case cannot be assessed, or None if it can."""
    case = homogenised(case)
    known = Document("The known texts", " ".join(document.text for document in case.known))
    for document in (case.questioned, *case.known, known):
        if len(document.text) >= _CHARACTERS_TO_JUDGE and not _is_english_prose(document.text):
            return f"{document.name}: this does not read as English prose."
    for side, document, least in (
        ("questioned", case.questioned, MIN_QUESTIONED_WORDS),
        ("known", known, MIN_KNOWN_WORDS),
    ):
        if (count := len(document.text.split())) < least:
            return too_little(side, count, least)
    return _copying(case) or _repetition(case.questioned) or _repetition(known)


def admissible(corpus: Corpus) -> Corpus:
    kept = [at for at, case in enumerate(corpus.cases) if not obstacle(case)]
    return Corpus(
        corpus.name, [corpus.cases[at] for at in kept], [corpus.same_author[at] for at in kept]
    )


def _is_english_prose(text: str) -> bool:
    ranks = english.frequency_ranks()
    found = [ranks.get(word) for word in plain_words(text)]
    return all(
        sum(rank is not None and rank <= top for rank in found) > least * len(found)
        for top, least in _LEAST_SHARE_BY_RANK.items()
    )


def _copying(case: Case) -> str | None:
    words = plain_words(case.questioned.text)
    known = {passage for document in case.known for passage in runs(plain_words(document.text))}
    starts = [start for start, passage in enumerate(runs(words)) if passage in known]
    shared = {start + offset for start in starts for offset in range(RUN_WORDS)}
    if len(shared) <= _MOST_SHARED * len(words):
        return None
    opening = " ".join(words[starts[0] : starts[0] + RUN_WORDS])
    return (
        f"{len(shared) / len(words):.0%} of the questioned text also stands word for word in the "
        f'known texts, starting at "{opening}". Copying says nothing of authorship: remove the '
        "shared passages, such as quotations and signatures."
    )


def _repetition(document: Document) -> str | None:
    passages = runs(plain_words(document.text))
    if len(set(passages)) >= _LEAST_DISTINCT * len(passages):
        return None
    return f"{document.name}: much of this is repeated word for word. Remove the repeats."
