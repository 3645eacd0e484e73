"""Samples by writers who are no students of the class, such as a chatbot or an essay mill."""

from collections import defaultdict

from posnoise_core.documents.document import Author
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files, Warn
from posnoise_core.intake.texts import texts_in


def read_rivals(files: Files, warn: Warn) -> list[Author]:
    """Return a rival for each folder or zip, named after it. Loose files are one rival's."""
    told, by_name = files.telling(warn), defaultdict(list)
    of_loose = told.loose[0].path.stem if len(told.loose) == 1 else "The samples"
    for file in told:
        for text in texts_in(file):
            if not text.document:
                raise InputError(text.fault)
            by_name[file.parts[0] if len(file.parts) > 1 else of_loose].append(text.document)
    if not by_name:
        raise InputError(f"{files.title}: holds no texts.")
    return [Author(Writer(name, Grounds.FOLDER), tuple(own)) for name, own in by_name.items()]
