"""Where the app's own files are."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the app inside the package; in a checkout it lies beside it.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_FOLDER / "assets"


def cache_folder() -> Path:
    """Return the folder for tagger models. It holds nothing of the user's."""
    return platformdirs.user_cache_path("posnoise-workbench", appauthor=False)
