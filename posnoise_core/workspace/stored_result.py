"""What a case came to when it was saved, and what gave that result."""

import hashlib
from collections.abc import Mapping
from importlib.metadata import version
from typing import NamedTuple

from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.calibration import model_file, scale
from posnoise_core.languages import Language
from posnoise_core.languages.detection import name_of
from posnoise_core.masking.tagging.model_folder import locate_model, model_sha256
from posnoise_core.masking.word_list import built_in_list

_SAME_RESULT = 0.005


class StoredResult(NamedTuple):
    log10_lr: float
    verdict: str = ""
    wording: str = ""
    reason: str | None = None
    version: str = ""
    sha256: Mapping[str, str] | None = None
    """The hashes by part, as `sha256s` gives them. Case files of format 1 have none."""
    language: str = ""
    """The code of the language that the texts were read in, from format 3 on."""

    @classmethod
    def of(cls, verdict: Verdict, model: bytes | None) -> "StoredResult":
        return cls(
            verdict.log10_lr,
            verdict.outcome,
            verdict.wording,
            verdict.reason,
            version("posnoise-workbench"),
            sha256s(model, verdict.language),
            verdict.language.code,
        )

    @property
    def summary(self) -> str:
        """The result in words, which quote the file."""
        ratio = "" if self.reason else f" (likelihood ratio {scale.as_number(self.log10_lr)})"
        wording = self.wording or scale.wording(self.log10_lr)
        return f"Result stored with the case: {wording}{ratio}."

    def discrepancy(self, verdict: Verdict, model: bytes | None) -> str | None:
        """Return what to tell the user if the same case now gives another result."""
        if abs(self.log10_lr - verdict.log10_lr) <= _SAME_RESULT:
            return None
        if self.language not in ("", verdict.language.code):
            return f"For the stored result, the texts were read as {name_of(self.language)}."
        now = sha256s(model, verdict.language) if self.sha256 else {}
        changed = [
            part.replace("_", " ") for part in now if now[part] != (self.sha256 or {}).get(part)
        ]
        return (
            f"The case was saved by version {self.version} with a log10 ratio of "
            f"{self.log10_lr:.2f}. This version gives {verdict.log10_lr:.2f}."
        ) + (f" Changed since then: the {', the '.join(changed)}." if changed else "")


def sha256s(model: bytes | None, language: Language) -> dict[str, str]:
    """Hash the model file (the user's or the shipped one), the word list and the tagger."""
    return {
        "model": hashlib.sha256(
            model or model_file.shipped_path(language).read_bytes()
        ).hexdigest(),
        "word_list": built_in_list(language).sha256,
        "tagger": model_sha256(locate_model(language)),
    }
