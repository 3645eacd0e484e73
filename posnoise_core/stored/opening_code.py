"""A code that only the computer's user can read, with which a browser opens other kept work."""

import secrets
from pathlib import Path

from posnoise_core.errors import InputError
from posnoise_core.stored.kept_folder import kept_work_root


def path() -> Path:
    return kept_work_root() / "opening code.txt"


def issue() -> str:
    """Write a new code to a file that no other user can read, and return it."""
    code = secrets.token_hex(5)
    path().unlink(missing_ok=True)
    path().touch(0o600)
    path().write_text(f"{code}\n")
    return code


def redeem(typed: str) -> None:
    """Raise InputError unless this is the code. Either way the code is used up."""
    code = path().read_bytes().strip() if path().exists() else b""
    path().unlink(missing_ok=True)
    if not code or not secrets.compare_digest(typed.strip().lower().encode(), code):
        raise InputError("That is not the code. Ask for a new one.")
