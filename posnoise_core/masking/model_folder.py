"""Find the tagger model: the folder in POSNOISE_MODEL, the installed package, or the cache."""

import json
import os
from importlib.util import find_spec
from pathlib import Path

from posnoise_core import english
from posnoise_core.errors import ModelError
from posnoise_core.masking import conda_forge

_VARIABLE = "POSNOISE_MODEL"
_WANTED = f"{english.MODEL} {english.MODEL_VERSION}"
_PACKAGE = conda_forge.Package(
    english.MODEL_PACKAGE, english.MODEL_VERSION, english.MODEL_PACKAGE_SHA256
)


def locate_model(progress: conda_forge.Progress = lambda share: None) -> Path:
    """The model's folder. `progress` is called only if the model has to be downloaded."""
    if named := os.environ.get(_VARIABLE):
        return _model_in(
            Path(named).expanduser(), f"Point {_VARIABLE} at the folder of {_WANTED}, or unset it."
        )
    if (installed := find_spec(english.MODEL)) and installed.origin:
        return _model_in(
            Path(installed.origin).parent, f"Upgrade that package to {_WANTED}, or uninstall it."
        )
    try:
        fetched = conda_forge.fetch(_PACKAGE, progress)
    except conda_forge.FetchError as error:
        raise ModelError(
            f"The tagger model {_WANTED} could not be fetched from conda-forge ({error}). "
            "Check the network and the free disk space, then try again; or copy the model's "
            f"folder from another machine and set {_VARIABLE} to it."
        ) from error
    return _model_in(fetched, f"Delete {_PACKAGE.folder} to fetch the model again.")


def _model_in(folder: Path, remedy: str) -> Path:
    """Packages nest the model up to three folders deep, and users may name any of them."""
    others = []
    for depth in range(4):
        for config in sorted(folder.glob("*/" * depth + "config.cfg")):
            found = _identity(config.parent)
            if found == _WANTED:
                return config.parent
            others.append(found)
    holds = others[0] if others else "no spaCy model"
    raise ModelError(f"{folder}: holds {holds}. {remedy}")


def _identity(folder: Path) -> str:
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
        return f"{meta['lang']}_{meta['name']} {meta['version']}"
    except (OSError, ValueError, KeyError, TypeError):
        return "a damaged model"
