from posnoise_core.corpora.loading import as_corpus
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.files import Files
from posnoise_core.intake.texts import read_together


def read_upload(name, data):
    """Return the collection and the faults, as a page's text box gets them."""
    try:
        return read_together(Files.uploaded([(name, data)]))
    except InputError as error:
        return Collection(name, ()), [error]


def corpus_of(uploads, warn=print):
    return as_corpus(Files.uploaded(uploads), warn)
