"""Who wrote each file, by names such as `Austen_Emma.txt`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from posnoise_core.documents.writer import Grounds, Writer, name_key
from posnoise_core.intake.files import Warn
from posnoise_core.intake.listing import File


def writers_by_name(files: Sequence[File], warn: Warn) -> list[Writer]:
    """Return each file's writer, and tell `warn` of the files that their names bring together."""
    names, joined = _names([PurePosixPath(file.parts[-1]) for file in files]), defaultdict(list)
    for name, file in zip(names, files, strict=True):
        joined[name_key(name)].append(file.parts[-1])
    if together := [", ".join(own) for own in joined.values() if len(own) > 1]:
        warn(
            f"By their names, these {len(files):,} files are by {len(joined):,} writers. If that "
            f"is wrong, give each writer a folder. Taken as one's: {'; '.join(together)[:300]}."
        )
    return [Writer(name, Grounds.FILE_NAME) for name in names]


def _names(paths: Sequence[PurePosixPath]) -> list[str]:
    split = {path: parts for path in paths if len(parts := path.stem.split("_")) > 1}
    name_parts = 2 if _have_full_names(list(split.values())) else 1
    authors = {path: "_".join(parts[:name_parts]) for path, parts in split.items()}
    distinct = set(map(name_key, authors.values()))
    are_names = all(author[:1].isalpha() for author in authors.values())
    # `essay_1` and `essay_2`, or `essay_ash` and `essay_elm`, share a title and not an author.
    share_a_title = len(distinct) == 1 and any(
        parts[0].islower() or parts[-1].isdecimal() for parts in split.values()
    )
    if len(distinct) == len(authors) or not are_names or share_a_title:
        return [path.name for path in paths]
    return [authors.get(path, path.name) for path in paths]


def _have_full_names(names: Sequence[Sequence[str]]) -> bool:
    """Tell whether the names are like `Red_Oak_essay`, where `Red_Elm_essay` is by someone else."""
    if not all(len(parts) > 2 and parts[1][:1].isupper() for parts in names):
        return False
    # In `Austen_Mansfield_Park` the second part belongs to a title, which is capitalised and new.
    titles = Counter(parts[-1] for parts in names)
    return all(titles[parts[-1]] > 1 or not parts[-1][:1].isupper() for parts in names)
