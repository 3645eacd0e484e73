"""Find the tagger model: the folder in POSNOISE_MODEL, the installed package, or the cache."""

import hashlib
import json
import os
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from posnoise_core.errors import ModelError
from posnoise_core.languages import Language, TaggerModel, default_language
from posnoise_core.masking.tagging import conda_forge

DownloadProgress = Callable[[float], None]

_VARIABLE = "POSNOISE_MODEL"
# The parts of a spaCy model that decide tokens and tags.
_PARTS = ("attribute_ruler/*", "tagger/*", "morphologizer/*", "tok2vec/*", "tokenizer", "vocab/*")


def locate_model(language: Language, on_download: DownloadProgress = lambda share: None) -> Path:
    model = language.tagger_model
    if named := os.environ.get(variable := _variable(language)):
        remedy = f"Point {variable} at the folder of {model.label}, or unset it."
        return _model_in(Path(named).expanduser(), model, remedy)
    if (installed := find_spec(model.name)) and installed.origin:
        remedy = f"Upgrade that package to {model.label}, or uninstall it."
        return _model_in(Path(installed.origin).parent, model, remedy)
    return _fetched(model, variable, on_download)


@cache
def model_sha256(folder: Path) -> str:
    """Hash the model's files, since a folder that the user names can hold anything."""
    digest = hashlib.sha256()
    for path in (path for part in _PARTS for path in sorted(folder.glob(part), key=str)):
        if path.is_file() and not path.name.startswith("."):
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def _variable(language: Language) -> str:
    return _VARIABLE if language == default_language() else f"{_VARIABLE}_{language.code.upper()}"


def _fetched(model: TaggerModel, variable: str, on_download: DownloadProgress) -> Path:
    package = conda_forge.Package(f"spacy-model-{model.name}", model.version, model.package_sha256)
    try:
        folder = conda_forge.fetch(package, on_download)
    except conda_forge.FetchError as error:
        raise ModelError(
            f"The tagger model {model.label} could not be fetched from conda-forge ({error}). "
            "Check the network and the free disk space, then try again; or copy the model's "
            f"folder from another machine and set {variable} to it."
        ) from error
    return _model_in(folder, model, f"Delete {package.folder} to fetch the model again.")


def _model_in(folder: Path, wanted: TaggerModel, remedy: str) -> Path:
    """Return the model's folder, which packages nest up to three levels below this one."""
    others = []
    for depth in range(4):
        for config in sorted(folder.glob("*/" * depth + "config.cfg")):
            if (label := _identity(config.parent)) == wanted.label:
                return config.parent
            others.append(label)
    holds = others[0] if others else "no spaCy model"
    raise ModelError(f"{folder}: holds {holds}. {remedy}")


def _identity(folder: Path) -> str:
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
        return f"{meta['lang']}_{meta['name']} {meta['version']}"
    except (OSError, ValueError, KeyError, TypeError):
        return "a damaged model"
