"""PAN 2013-15 corpora: a folder for each case, with `unknown.txt` and `known01.txt`, and so on."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.languages.detection import detected
from posnoise_core.outputs import inert

LAYOUT = "A case is a folder with unknown.txt and one or more files such as known01.txt."
_TRUTH_LINE = re.compile(r'"?(.+?)"?[\s,;]+"?(?:(y|yes)|n|no)"?[\s,;]*', re.IGNORECASE)


def is_held_by(files: Files) -> bool:
    return any(len(path.parts) <= 2 and has_role(path, "unknown") for path in files.paths)


def cases(files: Files) -> dict[str, Callable[[], Case]]:
    """A reader for every folder, so that a misnamed case is reported and not passed over."""
    folders = defaultdict(list)
    for path in files.paths:
        folders[path.parts[0] if len(path.parts) > 1 else ""].append(path)
    loose = folders.pop("", [])
    if any(has_role(path, "unknown") for path in loose):
        name = Path(files.name).resolve().name if files.name else "case"
        return {name: partial(_read_case, files, loose, name, ())}
    authors = _authors(files)
    return {
        name: partial(_read_case, files, paths, name, authors.get(name, ()))
        for name, paths in folders.items()
    }


def truth(files: Files) -> Iterator[tuple[str, bool]]:
    if path := _top_file(files, "truth.txt"):
        lines = (
            _TRUTH_LINE.fullmatch(line.strip()) for line in files.document(path).text.split("\n")
        )
        yield from ((line[1], bool(line[2])) for line in lines if line)
    elif path := _top_file(files, "truth.json"):
        try:
            for problem in json.loads(files.document(path).text)["problems"]:
                yield str(problem["name"]), {"Y": True, "N": False}[problem["answer"].upper()]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(
                f'{files.label(path)}: must list "problems", each with a "name" and the "answer" '
                "Y or N."
            ) from error
    else:
        raise InputError(
            f"{files.title}: has no truth.txt, with lines such as 'EN001 Y'.{files.truth_above}"
        )


def as_files(corpus: Corpus) -> dict[str, bytes]:
    """By relative path."""
    authors = io.StringIO()
    table = csv.writer(authors, delimiter="\t", lineterminator="\n")
    table.writerow(["case", "known", "questioned"])
    texts, answers = {}, []
    for case, same in zip(corpus.cases, corpus.same_author, strict=True):
        texts[f"{case.name}/unknown.txt"] = case.questioned.text
        for number, document in enumerate(case.known, start=1):
            texts[f"{case.name}/known{number:02}.txt"] = document.text
        answers.append(f"{case.name} {'NY'[same]}\n")
        table.writerow([case.name, *map(inert, case.authors)])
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


def _read_case(
    files: Files, paths: list[PurePosixPath], name: str, authors: tuple[str, ...]
) -> Case:
    questioned = [path for path in paths if has_role(path, "unknown")]
    known = [path for path in paths if has_role(path, "known")]
    if len(questioned) != 1 or not known:
        raise InputError(
            f"{files.label(paths[0].parent)}: has {len(questioned)} unknown and {len(known)} known "
            f"files. {LAYOUT}"
        )
    return Case(files.document(questioned[0]), tuple(map(files.document, known)), name, authors)


def _authors(files: Files) -> dict[str, tuple[str, ...]]:
    path = _top_file(files, "authors.tsv")
    rows = files.rows(path, "case", "known", "questioned") if path else ()
    return {row.text("case"): (row.text("known"), row.text("questioned")) for row in rows}


def _top_file(files: Files, name: str) -> PurePosixPath | None:
    return next((path for path in files.paths if str(path).lower() == name), None)


def has_role(path: PurePosixPath, role: str) -> bool:
    return path.name.lower().startswith(role) and not path.name.endswith("~")
