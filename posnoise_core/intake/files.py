"""One lazy view of the files that a user gave, alike for paths, zips and uploads."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath

from posnoise_core.errors import InputError
from posnoise_core.intake.listing import MAX_MEGABYTES, File, Listing, is_clutter, walk

Warn = Callable[[str], object]


@dataclass(frozen=True, eq=False)
class Files:
    """Iterating gives the files to be read. A faulty one raises its fault when it is read."""

    name: str
    """Of the folder or zip, where just one was given."""
    listed: Sequence[File]
    """In order, and with those that are passed over."""
    warn: Warn = lambda notice: None
    """Is told of what a reader passes over later. `telling` sets it."""

    @classmethod
    def at(cls, *paths: Path) -> "Files":
        """Return the files in folders, zips and paths. Their `parts` begin with what was given."""
        names = {path: Path(os.path.abspath(path)).name for path in paths}  # noqa: PTH100
        times, listing, listed = Counter(names.values()), Listing(), list[File]()
        for path, name in names.items():
            top = (name if times[name] == 1 else str(path),)
            if not path.exists():
                raise InputError(f"{path}: there is no such file or folder.")
            if path.is_file() or path.is_dir():
                own = list(listing.of(walk(path, top)))
            else:  # a pipe can be read only once
                with path.open("rb") as pipe:
                    data = pipe.read(MAX_MEGABYTES * 10**6 + 1)
                own = list(listing.of([File.of(str(path), data, top)]))
            if not own:
                raise InputError(f"{path}: holds no files. Check that it is the right folder.")
            listed += own
        return cls(str(paths[0]) if len(paths) == 1 else "", _labelled_apart(listed))

    @classmethod
    def uploaded(cls, uploads: Iterable[tuple[str, bytes]]) -> "Files":
        """Return the files given by name and bytes. A name has slashes if a folder was uploaded."""
        every = [File.of(name, data) for name, data in uploads]
        given = [file for file in every if not any(map(is_clutter, file.parts))]
        if len(every) == 1:
            given = every
        elif not given:
            given = [file.passed_over("it is a hidden file") for file in every]
        tops = {file.parts[0] for file in given}
        return cls(tops.pop() if len(tops) == 1 else "", _labelled_apart(Listing().of(given)))

    def __iter__(self) -> Iterator[File]:
        return (file for file in self.listed if not file.is_passed_over)

    @property
    def passed_over(self) -> list[str]:
        """Return a notice for each file that is not read. Every caller shows them."""
        return [file.fault for file in self.listed if file.is_passed_over]

    @property
    def title(self) -> str:
        """Return what messages and tables call these files."""
        if 0 < len(self.loose) <= 2 and not self.folders:
            return max(self.loose, key=lambda file: file.size).label
        return self.name or "The upload"

    @cached_property
    def folders(self) -> list[str]:
        return sorted({file.parts[0] for file in self if len(file.parts) > 1})

    @cached_property
    def loose(self) -> list[File]:
        """Return the files that lie in no folder."""
        return [file for file in self if len(file.parts) == 1]

    def telling(self, warn: Warn) -> "Files":
        """Tell `warn` of all that is passed over, and return the rest.

        This is for readers that take each file for a writer, so even a README that was named goes.
        """
        screened = replace(self, listed=[f if f.fault else f.screened() for f in self.listed])
        for notice in screened.passed_over:
            warn(notice)
        return Files(self.name, list(screened), warn)

    def pass_over(self, file: File, cause: str) -> None:
        self.warn(file.passed_over(cause).fault)

    def under(self, folder: str) -> "Files":
        """Return what one top folder holds, with `parts` that begin below it."""
        inside = [file for file in self if file.parts[0] == folder and len(file.parts) > 1]
        name = PurePath(inside[0].label).parents[len(inside[0].parts) - 2]
        below = [replace(file, parts=file.parts[1:]) for file in inside]
        return Files(str(name), below, self.warn).unwrapped()

    def unwrapped(self) -> "Files":
        """Return the files below any single folders, such as the one that zipping puts on top."""
        return self.under(self.folders[0]) if len(self.folders) == 1 and not self.loose else self


def _labelled_apart(files: Iterable[File]) -> list[File]:
    """Return the files with repeated labels numbered: two downloads can have one name."""
    times, apart = Counter[str](), []
    for file in files:
        times[file.label] += 1
        number = times[file.label]
        apart.append(replace(file, label=f"({number}) {file.label}") if number > 1 else file)
    return apart
