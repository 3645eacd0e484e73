"""The research corpora that fitting and measuring use. They are not part of the project."""

import os
from pathlib import Path


def data_folder() -> Path:
    folder = os.environ.get("POSNOISE_DATA")
    if not folder or not (Path(folder) / "cases").is_dir():
        raise SystemExit("Set POSNOISE_DATA to the folder that holds cases/GENRE/train.")
    return Path(folder)


def splits(name: str) -> dict[str, Path]:
    """The `train` or the `test` corpus of each genre."""
    return {path.parent.name: path for path in sorted(data_folder().glob(f"cases/*/{name}"))}
