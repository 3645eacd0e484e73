"""The files that the guides work with, made from presidents' addresses."""

import io
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from pathlib import PurePosixPath

from posnoise_core.corpora import examples
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.teaching import example_collections

FILE_NAME = "practice files.zip"
_TITLE_PAGE = (
    "The Work Before Us",
    "Student number: 20140417",
    "Course: History 101",
    "8 December 2014",
)
_DISPUTED = "1927-Coolidge-1"
_CANDIDATES = {"Coolidge": range(1923, 1927), "Hoover": range(1929, 1933)}
_HANDED_IN = datetime(2014, 12, 8)
_REFERENCES = (
    "Wilson, W. (1885). Congressional Government. Boston: Houghton Mifflin.",
    "Bryce, J. (1888). The American Commonwealth. London: Macmillan.",
)


@cache
def practice_files() -> dict[str, bytes]:
    """Return the files by path. Wilson wrote the whole case, and Taft wrote Coolidge's essay."""
    case = examples.example_cases()["One author"]
    new, earlier = example_collections.a_class()
    others = examples.example_population(case)
    assert others
    moodle = {
        f"{PurePosixPath(path).stem}_{4100 + at}_assignsubmission_file/essay.docx": _word_file(
            text.decode()
        )
        for at, (path, text) in enumerate(new)
    }
    by_author = {
        f"{author.name}/{at}.txt": document.text.encode()
        for author in others.authors
        for at, document in enumerate(author.documents, start=1)
    }
    candidates = {
        f"{name}/{name} {year}.txt": examples.excerpt(f"{year}-{name}-1", 1000).text.encode()
        for name, years in _CANDIDATES.items()
        for year in years
    }
    return {
        "case/questioned.docx": _word_file(case.questioned.text, _TITLE_PAGE, _REFERENCES),
        **{f"case/known {at}.docx": _word_file(d.text) for at, d in enumerate(case.known, start=1)},
        "case/other writers.zip": zipped(by_author),
        "choice/disputed.docx": _word_file(examples.excerpt(_DISPUTED, 800).text),
        "choice/candidates.zip": zipped(candidates),
        "class/new submissions.zip": zipped(moodle),
        "class/earlier work.zip": zipped(dict(earlier)),
    }


def _word_file(text: str, title_page: Iterable[str] = (), references: Iterable[str] = ()) -> bytes:
    import docx

    document, file = docx.Document(), io.BytesIO()
    document.core_properties.author = document.core_properties.comments = ""
    document.core_properties.created = document.core_properties.modified = _HANDED_IN
    for at, line in enumerate(title_page):
        document.add_paragraph(line, None if at else "Title")
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    for at, reference in enumerate(references):
        if not at:
            document.add_heading("References")
        document.add_paragraph(reference)
    document.save(file)
    return file.getvalue()
