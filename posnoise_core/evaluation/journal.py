"""Finished steps of an experiment, so that an interrupted one can go on. It holds no text."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from posnoise_core.documents.document import Document

FILE_NAME = "progress.jsonl"


class Journal:
    """A step's key is a digest of all that it depends on, so changed input is never mistaken."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._version = path, version("posnoise-workbench")
        self._steps: dict[str, Any] = {}
        for line in path.read_bytes().splitlines() if path and path.exists() else ():
            with suppress(ValueError, TypeError):  # the last line may have been cut off
                key, value = json.loads(line)
                self._steps[key] = value

    def key(self, *parts: object) -> str:
        return hashlib.sha256(repr((self._version, *parts)).encode()).hexdigest()

    def get(self, key: str) -> Any:
        return self._steps.get(key)

    def add(self, key: str, value: object) -> None:
        if self._path:
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, value], default=lambda array: array.tolist()))


def digest(groups: Iterable[tuple[object, Iterable[Document]]]) -> str:
    """Hash groups of texts, each with a label such as its author or its truth."""
    sha256 = hashlib.sha256()
    for label, documents in groups:
        sha256.update(ascii((label, [document.sha256 for document in documents])).encode())
    return sha256.hexdigest()
