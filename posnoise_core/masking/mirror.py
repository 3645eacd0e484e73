"""Write a masked copy of files and folders, in which truth files stay as they are."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from posnoise_core.errors import OUR_FAULT, InputError, TextError
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import formats, tables
from posnoise_core.intake.texts import tell_unread, whole_text
from posnoise_core.masking.masked_tables import check_table, masked_table
from posnoise_core.masking.truth_files import is_truth_file
from posnoise_core.outputs import all_or_nothing, check_outputs

# XML in a folder is most often its metadata.
_SUFFIXES_IN_A_FOLDER = {"", *formats.SUFFIXES} - {".xml"}
_TEXTS_AT_ONCE = 400


@dataclass(frozen=True)
class Mirror:
    """Each dictionary maps a target to its source."""

    column: str | None
    texts: dict[Path, File] = field(default_factory=dict)
    tables: dict[Path, File] = field(default_factory=dict)
    truth_files: dict[Path, File] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def targets(self) -> list[Path]:
        return [*self.texts, *self.tables, *self.truth_files]

    def write(self, mask_all: Callable[[Sequence[str]], Iterable[str | None]]) -> list[str]:
        """Write the copies. Return a message for each file that could not be masked, and is not."""
        targets, failed = list(self.texts), list[File]()

        def mask_cells(cells: Sequence[str]) -> list[str]:
            if None in (masked := list(mask_all(cells))):
                raise TextError
            return [cell or "" for cell in masked]

        with all_or_nothing() as write:
            for start in range(0, len(targets), _TEXTS_AT_ONCE):
                batch = targets[start : start + _TEXTS_AT_ONCE]
                texts = [whole_text(self.texts[target]).text for target in batch]
                for target, masked in zip(batch, mask_all(texts), strict=True):
                    if masked is None:
                        failed.append(self.texts[target])
                    else:
                        write(target, masked.encode("utf-8", "replace"))
            for target, source in self.tables.items():
                try:
                    write(
                        target, masked_table(source.label, source.read(), self.column, mask_cells)
                    )
                except TextError:
                    failed.append(source)
            for target, source in self.truth_files.items():
                write(target, source.read())
        return [f"{source.label}: {OUR_FAULT}." for source in failed]

    def add(self, target: Path, source: File) -> None:
        """Plan one file. An unknown kind is not copied, since the copy would pass for masked."""
        is_named = len(source.parts) == 1
        if is_truth_file(source):
            self.truth_files[target] = source
            self.warnings.append(f"{source.label}: copied unmasked, as it is a truth file.")
        elif tables.is_table(source.parts[-1]):
            data = source.read()
            try:
                self.warnings.extend(check_table(source.label, data, self.column))
                self.tables[target] = source
            except InputError as error:
                if is_named:
                    raise
                self.warnings.append(f"left out: {error}")
        elif is_named or source.path.suffix.lower() in _SUFFIXES_IN_A_FOLDER:
            tell_unread([whole_text(source)], self.warnings.append)
            self.texts[target] = source
        else:
            self.warnings.append(
                f"{source.label}: left out, as it is neither a text nor a truth file."
            )


def plan_mirror(inputs: Sequence[Path], out: Path, column: str | None = None) -> Mirror:
    """Read every text once, so that a bad one is refused before anything is written."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: is a file. Give --out a folder.")
    mirror, sources = Mirror(column), dict[Path, File]()
    for given in dict.fromkeys(inputs):
        files = Files.at(given)
        mirror.warnings.extend(files.passed_over)
        # An output folder inside the input holds an earlier run's results.
        earlier_output = out.resolve() if given.resolve() in out.resolve().parents else None
        for source in files:
            if source.on_disk and earlier_output in source.on_disk.resolve().parents:
                continue
            # Several folders keep their names, as with `cp -r`.
            target = out.joinpath(*source.parts[int(len(inputs) == 1 and len(source.parts) > 1) :])
            if not target.is_relative_to(out):  # on Windows, a zip can name a drive
                raise InputError(f"{source.label}: would be written outside {out}. Rename it.")
            if target.suffix.lower() in formats.SUFFIXES - formats.PLAIN_SUFFIXES:
                target = target.with_name(f"{target.name}.txt")
            if (other := sources.setdefault(target, source)) is not source:
                raise InputError(
                    f"{source.label}: would replace {other.label} as {target}. Rename one."
                )
            mirror.add(target, source)
    if not mirror.texts and not mirror.tables:
        raise InputError(f"{inputs[0]}: holds no text to mask.")
    check_outputs(mirror.targets, (source.on_disk for source in sources.values()))
    return mirror
