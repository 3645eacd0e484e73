"""The core's results, remembered for one visitor under a key of all that they depend on."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify.published import PublishedVerifier
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Document
from posnoise_core.intake import reading
from posnoise_core.masking import posnoise, residual
from posnoise_core.masking.masked_text import MaskedText
from posnoise_core.masking.side_by_side import SideBySide, side_by_side
from posnoise_core.masking.word_list import WordList, built_in_list, parse_word_list
from posnoise_core.stored import models
from posnoise_core.ui import session
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.saved_case import SavedCase

OWN_LIST = "word_list"
SETS_LIST_ASIDE = "sets_word_list_aside"
"""The choice by which a seminar's exercise has the list that its answers assume."""


def word_list() -> WordList:
    """Return the user's own word list, or the built-in one."""
    if not (upload := session.workspace().upload(OWN_LIST)) or session.choice(SETS_LIST_ASIDE):
        return built_in_list(session.language())
    return session.visitor().remembered(
        OWN_LIST, upload.id, lambda: parse_word_list(reading.from_bytes(*upload.files[0])), most=1
    )


def masked(document: Document) -> MaskedText:
    visitor, listed = session.visitor(), word_list()

    def mask() -> MaskedText:
        with st.spinner("Tagging the text…"):
            return posnoise.posnoise(session.tagger()(document.text), listed)

    return visitor.remembered("masked", (document.text, listed, session.language()), mask, most=10)


def compared(document: Document) -> SideBySide:
    key = document.text, word_list(), session.language()
    return session.visitor().remembered(
        "compared", key, lambda: side_by_side(masked(document)), most=2
    )


def residue(documents: Sequence[Document]) -> residual.Residue:
    def survey() -> residual.Residue:
        by_name = {document.name: masked(document) for document in documents}
        with st.spinner("Finding what is left…"):
            return residual.residue(by_name, word_list())

    key = *documents, word_list(), session.language()
    return session.visitor().remembered("residue", key, survey, most=2)


def verifier(population: Population | None = None, model: bytes | None = None) -> Verifier:
    def make() -> Verifier:
        given = models.open_model("The model", model) if model else None
        return Verifier(session.tagger(), population, given)

    key = population, model, session.language()
    return session.visitor().remembered("verifier", key, make, most=4)


def published_verifier(
    population: Population | None = None, training: Corpus | None = None
) -> PublishedVerifier:
    make = partial(PublishedVerifier, session.tagger(), population, training)
    key = population, training, session.language()
    return session.visitor().remembered("published", key, make, most=4)


def findings(saved: SavedCase) -> Findings:
    documents = ((d, d.sha256, d.changes, d.unread, d.writers) for d in saved.case.documents)
    others = saved.population, saved.model, *saved.candidates
    key = (*documents, *others, saved.kinds, session.language())

    def find() -> Findings:
        chosen, place = verifier(saved.population, saved.model), st.empty()

        def report(share: float, doing: str) -> None:
            place.progress(share, f"{doing}…")

        with st.spinner("Comparing the texts…"):
            found = Findings.of(saved.case, chosen, saved.candidates, report, saved.kinds)
        place.empty()
        return found

    return session.visitor().remembered("findings", key, find, most=4)


def record(analyses: Sequence[Analysis]) -> None:
    """Enter analyses into the record, under this tab's case."""
    case_id = session.tab().case_id
    if not set(analyses) <= set(session.workspace().record.analyses(case_id)):
        with session.changing() as workspace:
            workspace.note_analyses(case_id, analyses)
