"""POSNoise Workbench: mask the topic of texts, and verify their authorship.

Only the names in `__all__` are public. Every submodule is private and may change in any release.
"""

from posnoise_core._api import Verification, group, mask, rank, read_text, scan, screen, verify
from posnoise_core.errors import WorkbenchError

__all__ = [
    "Verification",
    "WorkbenchError",
    "group",
    "mask",
    "rank",
    "read_text",
    "scan",
    "screen",
    "verify",
]
