"""POSNoise Workbench: mask the topic of texts, and verify their authorship.

Only the names in `__all__` are public. Every submodule is private and may change in any release.
"""

from posnoise_core._api.casework import Verification, group, rank, read_text, scan, screen, verify
from posnoise_core._api.corpus import Corpus, load_corpus
from posnoise_core._api.masking import MaskedText, mask, mask_tokens
from posnoise_core._api.research import audit, compare, evaluate
from posnoise_core.errors import WorkbenchError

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
