"""The numbers that turn scores into links and flags, for each language.

`python -m tools.fit_collections` makes them.
"""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from posnoise_core.calibration.decisions import LinkFits, ScanFit
from posnoise_core.errors import InputError
from posnoise_core.languages import Language

PATH = Path(__file__).with_name("collections.json")
LEAST_MEMBERS = 10
"""From so many texts, a collection is its own population."""
_Fit = TypeVar("_Fit")


class CollectionFits(NamedTuple):
    """Each is by the language's code."""

    links: dict[str, LinkFits]
    scan: dict[str, ScanFit]

    def links_in(self, language: Language) -> LinkFits:
        return _in_language(self.links, language, "Grouping")

    def scan_in(self, language: Language) -> ScanFit:
        return _in_language(self.scan, language, "Scanning")


def _in_language(fits: Mapping[str, _Fit], language: Language, job: str) -> _Fit:
    if language.code not in fits:
        raise InputError(
            f"{job} has no thresholds for {language.name}. Weigh single cases instead."
        )
    return fits[language.code]


@cache
def shipped_fits() -> CollectionFits:
    fits = json.loads(PATH.read_bytes())
    return CollectionFits(
        {code: LinkFits.read(own) for code, own in fits["links"].items()},
        {code: ScanFit(**own) for code, own in fits["scan"].items()},
    )


def file_sha256() -> str:
    return hashlib.sha256(PATH.read_bytes()).hexdigest()
