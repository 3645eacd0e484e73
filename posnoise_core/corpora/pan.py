"""PAN 2013-15 corpora: a folder for each case, with `unknown.txt` and `known01.txt`, and so on."""

import re
from collections.abc import Iterator
from pathlib import Path

from posnoise_core.corpora.case import Case
from posnoise_core.errors import InputError
from posnoise_core.texts import reading

_LAYOUT = "A case is a folder with unknown.txt and one or more files such as known01.txt."
_TRUTH_LINE = re.compile(r"(.+?)\s+([YN])", re.IGNORECASE)


def case_folders(corpus: Path) -> list[Path]:
    """Every folder in the corpus, so that a misnamed case is reported and not passed over."""
    if not corpus.is_dir():
        raise InputError(f"{corpus}: is not a folder.")
    folders = [path for path in _entries(corpus) if path.is_dir()]
    if any(_named(folder, "unknown") or _named(folder, "known") for folder in folders):
        return folders
    if _named(corpus, "unknown"):
        return [corpus]
    if len(folders) == 1 and not folders[0].is_symlink():  # the extra folder that unzipping adds
        return case_folders(folders[0])
    raise InputError(f"{corpus}: holds no cases. {_LAYOUT}")


def read_case(folder: Path) -> Case:
    questioned, known = _named(folder, "unknown"), _named(folder, "known")
    if len(questioned) != 1 or not known:
        raise InputError(
            f"{folder}: has {len(questioned)} unknown and {len(known)} known files. {_LAYOUT}"
        )
    return Case(reading.from_path(questioned[0]), tuple(map(reading.from_path, known)))


def labelled_cases(corpus: Path) -> Iterator[tuple[Case, bool]]:
    """Each case, and whether `truth.txt` says that one author wrote it."""
    folders = case_folders(corpus)
    truth = reading.from_path(folders[0].parent / "truth.txt")
    lines = (_TRUTH_LINE.fullmatch(line.strip()) for line in truth.text.split("\n"))
    same_author = {line[1]: line[2].upper() == "Y" for line in lines if line}
    for folder in folders:
        if folder.name not in same_author:
            raise InputError(f"{truth.name}: has no line '{folder.name} Y' or '{folder.name} N'.")
        yield read_case(folder), same_author[folder.name]


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not reading.is_clutter(Path(path.name)))


def _named(folder: Path, prefix: str) -> list[Path]:
    return [
        path
        for path in _entries(folder)
        if path.name.lower().startswith(prefix) and path.is_file() and not path.name.endswith("~")
    ]
