"""PAN 2013-15 corpora: a folder for each case, with `unknown.txt` and `known01.txt`, and so on."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers.tables import rows_with
from posnoise_core.intake.texts import tell_unread, whole_text
from posnoise_core.languages.detection import detected
from posnoise_core.outputs import escape_formula

LAYOUT = "A case is a folder with unknown.txt and one or more files such as known01.txt."
_TRUTH_LINE = re.compile(r'"?(.+?)"?[\s,;]+"?(?:(y|yes)|n|no)"?[\s,;]*', re.IGNORECASE)


def is_held_by(files: Files) -> bool:
    return any(len(file.parts) <= 2 and has_role(file, "unknown") for file in files)


def cases(files: Files) -> dict[str, Callable[[], Case]]:
    """Return a reader for every folder, so that a misnamed case is reported and not passed over."""
    folders = defaultdict(list)
    for file in files:
        folders[file.parts[0] if len(file.parts) > 1 else ""].append(file)
    loose = folders.pop("", [])
    if any(has_role(file, "unknown") for file in loose):
        name = Path(files.name).resolve().name if files.name else "case"
        return {name: partial(_read_case, files, loose, name, ())}
    authors = _authors(files)
    return {
        name: partial(_read_case, files, own, name, authors.get(name, ()))
        for name, own in folders.items()
    }


def truth(files: Files) -> Iterator[tuple[str, bool]]:
    if file := _top_file(files, "truth.txt"):
        lines = (_TRUTH_LINE.fullmatch(line.strip()) for line in whole_text(file).text.split("\n"))
        yield from ((line[1], bool(line[2])) for line in lines if line)
    elif file := _top_file(files, "truth.json"):
        try:
            for problem in json.loads(whole_text(file).text)["problems"]:
                yield str(problem["name"]), {"Y": True, "N": False}[problem["answer"].upper()]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(
                f'{file.label}: must list "problems", each with a "name" and the "answer" Y or N.'
            ) from error
    else:
        raise InputError(
            f"{files.title}: has no truth.txt, with lines such as 'EN001 Y'.{truth_above(files)}"
        )


def as_files(corpus: Corpus) -> dict[str, bytes]:
    """Return the corpus's files by their relative paths."""
    authors = io.StringIO()
    table = csv.writer(authors, delimiter="\t", lineterminator="\n")
    table.writerow(["case", "known", "questioned"])
    texts, answers = {}, []
    for case, same in zip(corpus.cases, corpus.same_author, strict=True):
        texts[f"{case.name}/unknown.txt"] = case.questioned.text
        for number, document in enumerate(case.known, start=1):
            texts[f"{case.name}/known{number:02}.txt"] = document.text
        answers.append(f"{case.name} {'NY'[same]}\n")
        table.writerow([case.name, *map(escape_formula, case.authors)])
    contents = {
        "language": detected(document.text for document in corpus.sample).name,
        "problems": [case.name for case in corpus.cases],
    }
    texts |= {
        "truth.txt": "".join(answers),
        "authors.tsv": authors.getvalue(),
        "contents.json": json.dumps(contents),
    }
    return {path: text.encode("utf-8", "replace") for path, text in texts.items()}


def truth_above(files: Files) -> str:
    """Return a remedy, where the path that was given stops short of the truth file."""
    on_disk = (
        f.on_disk.absolute().parents[len(f.parts) - 1].resolve().parent for f in files if f.on_disk
    )
    above, names = next(on_disk, None), ("truth.txt", "truth.json", "truth.jsonl")
    if above and any((above / name).is_file() for name in names):
        return " There is one in the folder above: give that folder, or move the file."
    return ""


def _read_case(files: Files, own: list[File], name: str, authors: tuple[str, ...]) -> Case:
    questioned, known = ([f for f in own if has_role(f, role)] for role in ("unknown", "known"))
    if len(questioned) != 1 or not known:
        raise InputError(
            f"{Path(own[0].label).parent}: has {len(questioned)} unknown and {len(known)} known "
            f"files. {LAYOUT}"
        )
    documents = [replace(whole_text(file), original=None) for file in (*questioned, *known)]
    tell_unread(documents, files.warn)
    return Case(documents[0], tuple(documents[1:]), name, authors)


def _authors(files: Files) -> dict[str, tuple[str, ...]]:
    file, columns = _top_file(files, "authors.tsv"), ("case", "known", "questioned")
    rows = rows_with(file.label, file.read(), columns, files.warn) if file else ()
    return {row.text("case"): (row.text("known"), row.text("questioned")) for row in rows}


def _top_file(files: Files, name: str) -> File | None:
    return next((file for file in files.loose if file.parts[0].lower() == name), None)


def has_role(file: File, role: str) -> bool:
    return file.parts[-1].lower().startswith(role) and not file.parts[-1].endswith("~")
