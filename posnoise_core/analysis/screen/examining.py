"""Mask and represent one student's texts, or a rival's."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from posnoise_core.analysis import inventory
from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.preparation import mark, prepare, prose_of
from posnoise_core.analysis.screen.result import Row, warn
from posnoise_core.analysis.screen.sharing import with_passages
from posnoise_core.analysis.screen.students import Student
from posnoise_core.analysis.text_checks import text_checks, warnings_of
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.documents.document import Author
from posnoise_core.errors import CannotAssessError, InputError, isolating
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import BuiltIn, Profile, Scorer, TextFeatures
from posnoise_core.methods.tokens import Tokens

LEAST_RIVAL_WORDS, _MOST_RIVAL_WORDS = 300, 20_000
# One of two texts cannot be told to be the odd one, and short ones vary too much.
_TEXTS_CHECKED, _LEAST_CHECKED_TOKENS = range(3, 31), 200


class Examined(NamedTuple):
    row: Row
    proses: tuple[str, str] | None = None
    """Both are of the new and the earlier side."""
    features: tuple[TextFeatures, TextFeatures] | None = None
    earlier_texts: tuple[tuple[str, TextFeatures], ...] = ()
    """Each by itself, with its name, if there are enough to find an odd one."""


def examined(tagger: Tagger, model: Model | None, student: Student) -> Examined:
    row = Row(
        author=student.name,
        file=next(iter(student.files), None),
        log10_lr=None,
        score=None,
        flagged=False,
        reason=None,
        student=student.label,
        threshold=None,
        fits_better=None,
        fits_rival=False,
        shares_with=[],
        warnings=[],
        own_reason=None,
        own_remarks=[],
        new=_with_paths(student, (inventory.entry(text, 0) for text in student.new)),
        earlier=_with_paths(student, (inventory.entry(text, 0) for text in student.earlier)),
    )
    if student.reason:
        row["reason"], row["own_reason"] = student.reason
        new, earlier = (" ".join(d.prose for d in side) for side in (student.new, student.earlier))
        return Examined(row, (new, earlier))
    warn(row, student.faults)
    proses, scorer = None, (model or shipped_model(tagger.language)).scorer
    try:
        with isolating(student.new[0].name):
            prepared = prepare(student.case, tagger.language)
            proses = prepared.prose.questioned.text, " ".join(d.text for d in prepared.prose.known)
            masked = Admission(tagger).case(prepared, BuiltIn.least_words)
            profiles = BuiltIn.profiles(masked)
            features = (
                scorer.represent(profiles.questioned, is_known=False),
                scorer.represent(profiles.known, is_known=True),
            )
            long = {
                document.name: BuiltIn.profile(passage)
                for document, passage in zip(prepared.prose.known, masked.known_texts, strict=True)
                if len(passage.tokens or ()) >= _LEAST_CHECKED_TOKENS
            }
            singly = [
                (n, _without_rare_ngrams(scorer.represent(p, is_known=False)))
                for n, p in long.items()
                if len(long) in _TEXTS_CHECKED
            ]
            warn(row, map(student.remark, warnings_of(text_checks(prepared, tagger.language))))
    except (CannotAssessError, InputError) as reason:
        row["reason"], row["own_reason"] = student.remark(str(reason))
        return Examined(row, proses)
    entries = _with_paths(student, inventory.entries_of(prepared))
    row["new"], row["earlier"] = entries[:1], entries[1:]
    if len(student.new) > 1:
        names = "; ".join(document.name for document in student.new)
        warn(row, [student.remark(f"Read as one submission: {names}.")])
    return Examined(row, proses, features, tuple(singly))


def examined_rival(
    rival: Author, prompt_runs: Set[int], tagger: Tagger, scorer: Scorer
) -> tuple[TextFeatures, list[Entry]]:
    """Return the features of a rival's samples together. Raises InputError if they are too few."""
    marked = mark([with_passages(one, prompt_runs) for one in rival.documents], tagger.language)
    proses = Author(rival.writer, tuple(map(prose_of, marked)))
    admitted = Admission(tagger).author(proses, _MOST_RIVAL_WORDS)
    if admitted.tokens.size < LEAST_RIVAL_WORDS:
        raise InputError(
            f"The rival {rival.name} has under {LEAST_RIVAL_WORDS} words of "
            f"{tagger.language.name} prose. Add more samples; eight essays serve well."
        )
    tokens = Tokens.join([text.numbered(at) for at, text in enumerate(admitted.tokens.texts)])
    used = (
        0 if one.name in admitted.left_out else len(one.text.split()) for one in proses.documents
    )
    return scorer.represent(Profile(tokens), is_known=True), list(
        map(inventory.entry, marked, used)
    )


def _without_rare_ngrams(features: TextFeatures) -> TextFeatures:
    """They take most of the memory, and the search for an odd text does not read them."""
    segments = (
        one._replace(rare_ngrams=one.rare_ngrams[:0].copy(), with_usual_capitals=None)
        for one in features.segments
    )
    return features._replace(segments=tuple(segments))


def _with_paths(student: Student, entries: Iterable[Entry]) -> list[Entry]:
    named = list(entries)
    for entry in named:
        entry["name"] = student.with_paths(entry["name"])
        entry["parts"] = [(student.with_paths(name), sha256) for name, sha256 in entry["parts"]]
    return named
