"""POSNoise Workbench: mask the topic of texts, and verify their authorship.

Only the names in `__all__` are public. Every submodule is private and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from posnoise_core.errors import WorkbenchError

if TYPE_CHECKING:
    from posnoise_core._api.casework import (
        Verification,
        group,
        rank,
        read_text,
        scan,
        screen,
        verify,
    )
    from posnoise_core._api.corpus import Corpus, load_corpus
    from posnoise_core._api.masking import MaskedText, mask, mask_tokens
    from posnoise_core._api.research import audit, compare, evaluate

__all__ = [
    "Corpus",
    "MaskedText",
    "Verification",
    "WorkbenchError",
    "audit",
    "compare",
    "evaluate",
    "group",
    "load_corpus",
    "mask",
    "mask_tokens",
    "rank",
    "read_text",
    "scan",
    "screen",
    "verify",
]
_PARTS = {
    "casework": ("Verification", "group", "rank", "read_text", "scan", "screen", "verify"),
    "corpus": ("Corpus", "load_corpus"),
    "masking": ("MaskedText", "mask", "mask_tokens"),
    "research": ("audit", "compare", "evaluate"),
}


def __getattr__(name: str) -> object:
    """Return a public name, imported on first use so that a command loads only what it needs."""
    for part, names in _PARTS.items():
        if name in names:
            return getattr(import_module(f"{__name__}._api.{part}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
