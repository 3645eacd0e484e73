"""A text on its own, as grouping and scanning read it."""

import re

from posnoise_core.analysis import admission
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.documents.disguises import undisguised
from posnoise_core.documents.document import Document
from posnoise_core.documents.typography import homogenise
from posnoise_core.errors import CannotAssessError
from posnoise_core.languages import Language
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.tokens import Tokens


def prose_of(document: Document) -> Document:
    """As a verdict would read it, but still in paragraphs, to which the tagger is blind."""
    paragraphs = map(homogenise, re.split(r"\n\s*\n", undisguised(document.prose).text))
    return Document(document.name, "\n\n".join(filter(None, paragraphs)), is_searched=True)


def masked_or_refused(prose: Document, least_words: int, tagger: Tagger) -> Tokens:
    """Raises CannotAssessError if no score would mean anything."""
    if reason := admission.text_flaw(prose, least_words, tagger.language):
        raise CannotAssessError(reason)
    tokens = Tokens.read(tagger(prose.text))
    admission.check_sentences(prose.name, tokens, tagger.language)
    return tokens


def method_of(model: Model | None, language: Language) -> BuiltIn:
    """A worker loads the shipped model itself, which is quicker than being sent it."""
    return (model or shipped_model(language)).method
