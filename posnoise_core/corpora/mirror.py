"""Write a masked copy of files and folders, in which truth files stay as they are."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from posnoise_core.errors import InputError
from posnoise_core.texts import formats, reading

_PLAIN_SUFFIXES = {"", ".md", ".text", ".txt"}
_TEXTS_AT_ONCE = 400
_TRUTH_FILE = re.compile(
    r"(truth|ground[-_]?truth|answers)\.(txt|json|jsonl|csv|tsv)|.*[-_]truth\.jsonl?"
    r"|contents\.json|authors\.tsv|meta\.csv",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Mirror:
    """Each dictionary maps a target to its source."""

    texts: dict[Path, Path] = field(default_factory=dict)
    truth_files: dict[Path, Path] = field(default_factory=dict)
    left_out: list[Path] = field(default_factory=list)
    """Other files are not copied: in a masked corpus, they would pass for masked."""

    def write(self, mask_all: Callable[[Sequence[str]], Iterable[str]]) -> None:
        targets = list(self.texts)
        for start in range(0, len(targets), _TEXTS_AT_ONCE):
            batch = targets[start : start + _TEXTS_AT_ONCE]
            texts = [reading.from_path(self.texts[target]).text for target in batch]
            for target, masked in zip(batch, mask_all(texts), strict=True):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(masked.encode("utf-8", "replace"))
        for target, source in self.truth_files.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)


def plan_mirror(inputs: Sequence[Path], out: Path) -> Mirror:
    """Reads every text once, so that a bad one is refused before anything is written."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: is a file. Give --out a folder.")
    mirror = Mirror()
    sources: dict[Path, Path] = {}
    for given in inputs:
        # Several folders keep their names, as with `cp -r`.
        root = out / given.resolve().name if len(inputs) > 1 and given.is_dir() else out
        for source, relative in _files(given, out):
            target, suffix = root / relative, source.suffix.lower()
            if suffix in formats.SUFFIXES - _PLAIN_SUFFIXES:
                target = target.with_name(f"{target.name}.txt")
            if (other := sources.setdefault(target, source)) != source:
                raise InputError(f"{source}: would replace {other} as {target}. Rename one.")
            if _TRUTH_FILE.fullmatch(source.name):
                mirror.truth_files[target] = source
            elif source == given or suffix in {"", *formats.SUFFIXES}:
                reading.from_path(source)
                mirror.texts[target] = source
            else:
                mirror.left_out.append(source)
    if not mirror.texts:
        raise InputError(f"{inputs[0]}: holds no text to mask.")
    originals = {_identity(source) for source in sources.values()}
    for target in sources:
        if target.exists() and _identity(target) in originals:
            raise InputError(f"{target}: would be overwritten. Give --out another folder.")
    return mirror


def _files(given: Path, out: Path) -> Iterator[tuple[Path, Path]]:
    if not given.is_dir():
        yield given, Path(given.name)
        return
    # An output folder inside the input holds an earlier run's results.
    earlier_output = out.resolve() if given.resolve() in out.resolve().parents else None
    for source in sorted(given.rglob("*")):
        relative = source.relative_to(given)
        is_input = not source.is_dir() and earlier_output not in source.resolve().parents
        if is_input and not reading.is_clutter(relative):
            yield source, relative


def _identity(path: Path) -> tuple[int, int]:
    """The same for two names of one file, whether by link or by letter case."""
    status = path.stat()
    return status.st_dev, status.st_ino
