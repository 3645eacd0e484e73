"""Write a masked copy of files and folders, in which truth files stay as they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.readers import formats, tables
from posnoise_core.masking.masked_tables import MaskAll, check_table, masked_table
from posnoise_core.outputs import all_or_nothing, check_outputs

# XML in a folder is most often its metadata.
_SUFFIXES_IN_A_FOLDER = {"", *formats.SUFFIXES} - {".xml"}
_TEXTS_AT_ONCE = 400
_TRUTH_FILE = re.compile(
    r"(truth|ground[-_]?truth|answers)\.(txt|json|jsonl|csv|tsv)|.*[-_]truth\.jsonl?"
    r"|contents\.json|authors\.tsv|meta\.csv",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Mirror:
    """Each dictionary maps a target to its source."""

    column: str | None
    texts: dict[Path, Path] = field(default_factory=dict)
    tables: dict[Path, Path] = field(default_factory=dict)
    truth_files: dict[Path, Path] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def targets(self) -> list[Path]:
        return [*self.texts, *self.tables, *self.truth_files]

    def write(self, mask_all: MaskAll) -> None:
        targets = list(self.texts)
        with all_or_nothing() as write:
            for start in range(0, len(targets), _TEXTS_AT_ONCE):
                batch = targets[start : start + _TEXTS_AT_ONCE]
                texts = [reading.from_path(self.texts[target]).text for target in batch]
                for target, masked in zip(batch, mask_all(texts), strict=True):
                    write(target, masked.encode("utf-8", "replace"))
            for target, source in self.tables.items():
                write(target, masked_table(str(source), source.read_bytes(), self.column, mask_all))
            for target, source in self.truth_files.items():
                write(target, source.read_bytes())

    def add(self, target: Path, source: Path, *, is_named: bool) -> None:
        """Other files are not copied: in a masked corpus, they would pass for masked."""
        if _TRUTH_FILE.fullmatch(source.name):
            self.truth_files[target] = source
            if is_named:
                self.warnings.append(f"{source}: copied unmasked, as it has a truth file's name.")
        elif tables.is_table(source.name):
            reading.check_size(str(source), data := reading.read_file(source))
            try:
                self.warnings.extend(check_table(str(source), data, self.column))
                self.tables[target] = source
            except InputError as error:
                if is_named:
                    raise
                self.warnings.append(f"left out: {error}")
        elif is_named or source.suffix.lower() in _SUFFIXES_IN_A_FOLDER:
            self.warnings.extend(f"{source}: {part}" for part in reading.from_path(source).unread)
            self.texts[target] = source
        else:
            self.warnings.append(f"{source}: left out, as it is neither a text nor a truth file.")


def plan_mirror(inputs: Sequence[Path], out: Path, column: str | None = None) -> Mirror:
    """Reads every text once, so that a bad one is refused before anything is written."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: is a file. Give --out a folder.")
    mirror = Mirror(column)
    sources: dict[Path, Path] = {}
    for given in inputs:
        # Several folders keep their names, as with `cp -r`.
        root = out / given.resolve().name if len(inputs) > 1 and given.is_dir() else out
        for source, relative in _files(given, out):
            target = root / relative
            if source.suffix.lower() in formats.SUFFIXES - formats.PLAIN_SUFFIXES:
                target = target.with_name(f"{target.name}.txt")
            if (other := sources.setdefault(target, source)) != source:
                raise InputError(f"{source}: would replace {other} as {target}. Rename one.")
            mirror.add(target, source, is_named=source == given)
    if not mirror.texts and not mirror.tables:
        raise InputError(f"{inputs[0]}: holds no text to mask.")
    check_outputs(mirror.targets, sources.values())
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
