"""The public functions. Each imports what it needs, so that importing the package stays quick."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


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
    """The text of a plain, Word, ODT, RTF, PDF, HTML or e-mail file."""
    from posnoise_core.texts import reading

    return reading.from_path(Path(path)).text


def mask(
    text: str, masking: Literal["posnoise", "dv-sa", "dv-ma"] = "posnoise", *, k: int = 170
) -> str:
    """`k` is the number of common words that TextDistortion keeps."""
    from posnoise_core.masking.maskings import Masking
    from posnoise_core.masking.tagger import tag_text

    return Masking(masking, k).apply(text, tag_text)


def verify(questioned: str, known: str | Sequence[str]) -> Verification:
    """The built-in likelihood ratio. The arguments are texts, not file names."""
    from posnoise_core.casework.assessor import Assessor
    from posnoise_core.casework.checks import run_checks, warnings
    from posnoise_core.corpora.case import Case
    from posnoise_core.masking.tagger import tag_text
    from posnoise_core.texts.reading import from_text

    texts = [known] if isinstance(known, str) else known
    documents = (from_text(f"Known text {at}", text) for at, text in enumerate(texts, start=1))
    found = Assessor(tag_text).assess(
        Case(from_text("The questioned text", questioned), (*documents,))
    )
    return Verification(
        verdict=found.outcome,
        log10_lr=found.log10_lr,
        wording=found.headline,
        reason=found.obstacle,
        warnings=tuple(warnings(run_checks(found))),
    )
