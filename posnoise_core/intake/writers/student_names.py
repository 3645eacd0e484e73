"""Find students' names in the paths of a class's files, and say where that is only a guess."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from statistics import median
from typing import NamedTuple

from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.intake.listing import File
from posnoise_core.intake.reading import Text
from posnoise_core.intake.writers import name_schemes
from posnoise_core.intake.writers.name_schemes import (
    Scheme,
    listed_words,
    loose_keys,
    plain_words,
    stem,
    writer_at,
)

# A folder with so many new files may be a tutor's group as well as a student.
_FILES_OF_A_GROUP = 3
_LEAST_WITH_ONE_TITLE, _LEAST_ID_CHARACTERS = 3, 5


class ClassFile(NamedTuple):
    file: File
    text: Text
    writer: Writer | None
    """None until the paths have been searched, unless an export or a table names one."""
    is_guess: bool = False
    note: str = ""


def with_students(
    new: Sequence[ClassFile], earlier: Sequence[ClassFile]
) -> tuple[list[ClassFile], list[ClassFile]]:
    """Return both sides with writers. Where no export named one, each source's paths do."""
    sources: dict[str, list[File]] = defaultdict(list)
    for one in earlier:
        sources[_source(one.file)] += [] if one.writer else [one.file]
    possible = _keys(earlier).union(*(_keys(earlier, one) for one in name_schemes.schemes()))
    new_scheme = name_schemes.best(lambda scheme: len(_keys(new, scheme) & possible))
    new_names = {one.file: new_scheme(one.file) for one in new if not one.writer}
    in_no_folder = {file: name for file, name in new_names.items() if name not in file.parts[:-1]}
    new_names |= _by_folder(in_no_folder, possible, least=0)
    named_new = list(_named(new, new_names))
    wanted, names = _keys(named_new), dict[File, str]()
    for files in sources.values():
        scheme = name_schemes.best_for(files, wanted)
        names |= {file: scheme(file) for file in files}
    names |= _by_folder(names, wanted, least=1)
    # Two places may be two students, but one student's earlier work lies in many.
    named_earlier = [
        one._replace(writer=one.writer._replace(account=""))
        if one.writer and one.file in names
        else one
        for one in _named(earlier, names)
    ]
    sizes = Counter(one.writer for one in named_new if _is_by(one, Grounds.FOLDER))
    if sizes and median(sizes.values()) >= _FILES_OF_A_GROUP:
        named_new = [
            one._replace(is_guess=True) if one.writer in sizes else one for one in named_new
        ]
        return named_new, named_earlier
    sure = _keys([one for one in (*named_new, *named_earlier) if not one.is_guess])
    return _borne_out(named_new, sure), _borne_out(named_earlier, sure)


def names_of(writer: Writer) -> list[str]:
    return [writer.name, writer.account] if writer.is_lasting else [writer.name]


def _keys(side: Sequence[ClassFile], scheme: Scheme | None = None) -> set[str]:
    writers = (one.writer or Writer(scheme(one.file) if scheme else "") for one in side)
    return loose_keys(name for writer in writers for name in names_of(writer))


def _source(file: File) -> str:
    return file.parts[0] if len(file.parts) > 1 else ""


def _by_folder(names: dict[File, str], wanted: Set[str], least: int) -> dict[File, str]:
    """Name again the files that match nobody: a folder or a late upload can have its own scheme."""
    unmatched, renamed = defaultdict(list), dict[File, str]()
    for file, name in names.items():
        if not loose_keys([name]) & wanted:
            unmatched[file.parts[:-1]].append(file)
    for files in unmatched.values():
        scheme = name_schemes.best_for(files, wanted)
        found = {file: scheme(file) for file in files}
        is_whole = all(name == stem(file) for file, name in found.items())
        if len(loose_keys(found.values()) & wanted) > max(least if is_whole else 1, len(files) / 2):
            renamed |= found
    return renamed


def _named(side: Sequence[ClassFile], names: dict[File, str]) -> Iterator[ClassFile]:
    """Yield the files with writers. A part of a name is sure only if the rest is a common title."""
    writers = {file: writer_at(name, file) for file, name in names.items()}
    titles = {file: stem(file).replace(one.name, "", 1).casefold() for file, one in writers.items()}
    holders = defaultdict(set)
    for file, title in titles.items():
        holders[title].add(writers[file].name)
    everyone = len({writer.name for writer in writers.values()})
    for one in side:
        if not (writer := writers.get(one.file)):
            yield one
            continue
        title = titles[one.file]
        is_common = len(holders[title]) >= max(2, min(_LEAST_WITH_ONE_TITLE, everyone))
        is_guess = writer.grounds == Grounds.FILE_NAME and bool(title) and not is_common
        yield one._replace(writer=writer, is_guess=is_guess or _is_a_title(writer.name))


def _is_a_title(name: str) -> bool:
    """Tell whether it is like "Final draft" or "Essay 2". "Student 12" stands for a person."""
    labels = listed_words("documents") - {"student", "candidate", "author", "suspect"}
    return any(word in labels for word in plain_words(name))


def _borne_out(side: Sequence[ClassFile], sure: Set[str]) -> list[ClassFile]:
    """Return the files, with no doubt about a whole name or an id that is sure elsewhere."""

    def is_sure(name: str) -> bool:
        has_id = len(name) >= _LEAST_ID_CHARACTERS and any(map(str.isdecimal, name))
        return (has_id or len(plain_words(name)) > 1) and bool(loose_keys([name]) & sure)

    return [
        one._replace(is_guess=False) if one.writer and is_sure(one.writer.name) else one
        for one in side
    ]


def _is_by(one: ClassFile, grounds: Grounds) -> bool:
    return bool(one.writer and one.writer.grounds == grounds)
