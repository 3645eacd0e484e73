"""Where the app's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the app inside the package; in a checkout it lies beside it.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_FOLDER / "assets"
