"""Who wrote files that lie in no writer's folder, as far as their names say.

`Austen_Emma` and `Austen_Persuasion` are one writer's, but `Smith_John` and `Smith_Mary` are two
people. Files are joined only where the names' second parts are plainly titles.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from posnoise_core.documents.writer import Grounds, Writer, name_key
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.files import Warn
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers.extraction import CREATOR
from posnoise_core.intake.writers.name_schemes import listed_words, plain_words
from posnoise_core.languages import all_languages

_SHARE_OF_TITLES, _SHARE_OF_GIVEN_NAMES, _EDGE_CHARACTERS = 1 / 3, 0.5, 300
_GUESS = "That the start of its name is its writer's is a guess. Confirm or correct it."


class _Named(NamedTuple):
    """A file's name, read as `Author_title`."""

    author: str
    title: str


def writers_by_name(held: Mapping[File, Collection], warn: Warn) -> dict[File, tuple[Writer, str]]:
    """Return each file's writer, with a question if that is a guess. `warn` is told of joins."""
    named = _split([file for file, own in held.items() if _may_be_joined(file, own)])
    groups = defaultdict(list)
    for file, (author, _) in named.items():
        groups[name_key(author)].append(file)
    of_one_sender = {
        key: own
        for key, own in groups.items()
        if len({sender.key for file in own for sender in held[file].by_writer}) <= 1
    }
    together = [own for own in of_one_sender.values() if len(own) > 1]
    found = {file: (Writer(_own_name(file), Grounds.FILE_NAME), "") for file in held}
    if not together or _are_people(named, held):
        return found
    share = _share_of_titles([named[file] for own in together for file in own], [*named.values()])
    if 2 * len(together) < len(groups) and share < 1:
        return found  # most writers have one file, so two that begin alike may be namesakes
    question = "" if share >= _SHARE_OF_TITLES else _GUESS
    for own in of_one_sender.values():
        for file in own:
            writer = Writer(named[own[0]].author, Grounds.FILE_NAME)
            found[file] = writer, question if len(own) > 1 else ""
    if not question:
        listed = "; ".join(", ".join(file.parts[-1] for file in own) for own in together)
        warn(
            f"By their names, these {len(held):,} files are by {len(set(found.values())):,} "
            f"writers. If that is wrong, correct the matching. Taken as one's: {listed[:300]}."
        )
    return found


def _may_be_joined(file: File, held: Collection) -> bool:
    """Tell whether it is a single text. A mailbox, a chat or a table is never joined by name."""
    is_single = len(held.documents) <= 1 and file.path.suffix.lower() not in (".mbox", ".mbx")
    return is_single and "_" in file.path.stem


def _own_name(file: File) -> str:
    """Return the file's name, with the number that tells two uploads of one name apart."""
    number = re.match(r"\(\d+\) ", file.label)
    return (
        number[0] + file.parts[-1] if number and number[0] not in file.parts[0] else file.parts[-1]
    )


def _split(files: Sequence[File]) -> dict[File, _Named]:
    """Return the names in two parts, or nothing if the first parts cannot be writers."""
    split = {file: file.path.stem.split("_") for file in files}
    size = 2 if _have_full_names(list(split.values())) else 1
    named = {f: _Named("_".join(p[:size]), " ".join(p[size:])) for f, p in split.items()}
    are_names = all(author[:1].isalpha() for author, _ in named.values())
    # `essay_1` and `essay_2`, or `essay_ash` and `essay_elm`, share a title and not an author.
    share_a_title = len({name_key(author) for author, _ in named.values()}) == 1 and any(
        parts[0].islower() or parts[-1].isdecimal() for parts in split.values()
    )
    are_documents = any(_is_listed(author, "documents") for author, _ in named.values())
    return named if are_names and not share_a_title and not are_documents else {}


def _have_full_names(names: Sequence[Sequence[str]]) -> bool:
    """Tell whether the names are like `Red_Oak_essay`, where `Red_Elm_essay` is by someone else."""
    if not all(len(parts) > 2 and parts[1][:1].isalpha() for parts in names):
        return False
    if all(_is_listed(parts[1], "documents") for parts in names):
        return False
    # In `Austen_Mansfield_Park` the second part belongs to a title, which is capitalised and new.
    endings = Counter(parts[-1] for parts in names)
    return all(
        times > 1 or not ending[:1].isupper() or _is_listed(ending, "documents")
        for ending, times in endings.items()
    )


def _are_people(named: Mapping[File, _Named], held: Mapping[File, Collection]) -> bool:
    """Tell whether the whole names are people's, by their second parts or by the files."""
    given = sum(_is_listed(title, "given") for _, title in named.values())
    if given > _SHARE_OF_GIVEN_NAMES * len(named):
        return True
    for file, (author, title) in named.items():
        if not title.replace(" ", "").isalpha() or len(title.split()) > 2 or _is_word(title):
            continue
        for document in held[file].documents:
            edges = document.text[:_EDGE_CHARACTERS], document.text[-_EDGE_CHARACTERS:]
            lines = [line for edge in edges for line in edge.split("\n")]
            stated = [dict(document.metadata).get(CREATOR, ""), *(w.name for w in document.writers)]
            whole = sorted(plain_words(f"{author} {title}"))
            if any(sorted(plain_words(one.rpartition(":")[2])) == whole for one in lines + stated):
                return True
    return False


def _share_of_titles(names: Sequence[_Named], everyone: Sequence[_Named]) -> float:
    """Return the share of the second parts that could not be the rest of a person's name."""
    # After given names, and where two have it, a word such as "Oak" may be a surname.
    follow_given_names = any(
        _is_listed(w, "given") for one in everyone for w in plain_words(one.author)
    )
    times = Counter(name_key(title) for _, title in everyone)

    def is_title(title: str) -> bool:
        words = plain_words(title)
        if re.search(r"\d", title) or len(words) > 2 or all(len(word) == 1 for word in words):
            return True
        if any(_is_listed(word, "documents") for word in words):
            return True
        return not follow_given_names and times[name_key(title)] == 1 and all(map(_is_word, words))

    return sum(is_title(title) for _, title in names) / len(names)


def _is_word(text: str) -> bool:
    is_common = any(text.lower() in language.ranks for language in all_languages())
    return is_common and not _is_listed(text, "given") and not _is_listed(text, "family")


def _is_listed(text: str, title: str) -> bool:
    return "".join(plain_words(text)) in listed_words(title)
