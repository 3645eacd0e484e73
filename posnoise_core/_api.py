"""The public functions. Each imports what it needs, so that importing the package stays quick."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from warnings import warn

from posnoise_core.errors import InputError
from posnoise_core.languages import default_language

_READ_IT = "Pass the text itself: read_text(path) gives that of a file."


@dataclass(frozen=True, kw_only=True)
class Verification:
    verdict: Literal["same", "different", "inconclusive"]
    log10_lr: float
    """Above 0 favours one author. It is 0 where the case cannot be assessed."""
    wording: str
    """On the ENFSI verbal scale."""
    reason: str | None
    """Why the case cannot be assessed, or None."""
    warnings: tuple[str, ...]


def read_text(path: str | os.PathLike[str]) -> str:
    """The whole text of a file. An unread part, or several senders, give a `UserWarning`."""
    from posnoise_core.documents import reading

    document = reading.from_path(Path(path))
    mixed = [f"It has several senders: {document.author}."] if len(document.senders) > 1 else []
    for warning in (*document.unread, *mixed):
        warn(f"{document.name}: {warning}", stacklevel=2)
    return document.text


def mask(
    text: str, masking: Literal["posnoise", "dv-sa", "dv-ma"] = "posnoise", *, k: int = 170
) -> str:
    """`k` is the number of common words that TextDistortion keeps."""
    from posnoise_core.masking.maskings import Masking
    from posnoise_core.masking.tagger import Tagger

    return Masking(masking, k).apply(_checked("The text", text), Tagger(default_language()))


def verify(questioned: str, known: str | Sequence[str]) -> Verification:
    """The built-in likelihood ratio. The arguments are texts, of which only the prose counts."""
    from posnoise_core.analysis.checks import run_checks, warnings
    from posnoise_core.analysis.verify import Verifier
    from posnoise_core.corpora.case import Case
    from posnoise_core.documents.reading import from_text
    from posnoise_core.masking.tagger import Tagger

    is_one = isinstance(known, str | bytes | bytearray) or not isinstance(known, Iterable)
    texts = {"The questioned text": questioned} | {
        f"Known text {at}": text for at, text in enumerate([known] if is_one else known, start=1)
    }
    first, *others = (from_text(name, _not_a_file(name, text)) for name, text in texts.items())
    verdict = Verifier(Tagger(default_language())).verify(Case(first, tuple(others)))
    return Verification(
        verdict=verdict.outcome,
        log10_lr=verdict.log10_lr,
        wording=verdict.wording,
        reason=verdict.reason,
        warnings=tuple(warnings(run_checks(verdict))),
    )


def _checked(name: str, text: object) -> str:
    if not isinstance(text, str):
        given = "a path" if isinstance(text, os.PathLike) else f"of type {type(text).__name__}"
        raise InputError(f"{name} is {given}, where a str is needed. {_READ_IT}")
    return text


def _not_a_file(name: str, given: object) -> str:
    text = _checked(name, given)
    if len(text) < 1000 and os.path.isfile(text):  # noqa: PTH113  (it never raises)
        raise InputError(f"{name} is a file's name, where its text is needed. {_READ_IT}")
    return text
