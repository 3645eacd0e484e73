"""POSNoise Workbench: mask the topic of texts, and verify their authorship.

Only the names in `__all__` are public. Every submodule is private and may change in any release.
"""

from posnoise_core._api import Verification, mask, read_text, verify
from posnoise_core.errors import WorkbenchError

__all__ = ["Verification", "WorkbenchError", "mask", "read_text", "verify"]
