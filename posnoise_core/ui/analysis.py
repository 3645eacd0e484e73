"""The core's results, cached for one visitor: a text is tagged once, whatever the settings."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from posnoise_core.analysis.examiner import Examiner
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify import Assessor
from posnoise_core.calibration.model import from_bytes
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.population import Reference
from posnoise_core.documents.document import Document
from posnoise_core.languages import default_language
from posnoise_core.masking import posnoise, residual
from posnoise_core.masking.masked_text import MaskedText
from posnoise_core.masking.side_by_side import SideBySide, side_by_side
from posnoise_core.masking.tagger import TaggedText, Tagger
from posnoise_core.masking.word_list import WordList, built_in_list, parse_word_list
from posnoise_core.workspace.case_file import CaseFile

OWN_LIST, _FINDINGS = "own_list", "findings"
# Sound for results that hold their arguments, whose ids then cannot be used again.
_BY_IDENTITY: dict[Any, Any] = {Reference: id, Corpus: id}


def own_list() -> Document | None:
    document: Document | None = st.session_state.get(OWN_LIST)
    return document


def tagged(text: str) -> TaggedText:
    return _tagged_texts()(text)


def masked(document: Document) -> MaskedText:
    return _masked(document.text, own_list())


def compared(document: Document) -> SideBySide:
    return _compared(document.text, own_list())


def residue(documents: Sequence[Document]) -> residual.Residue:
    return _residue(tuple(documents), own_list())


@st.cache_resource(scope="session", max_entries=2, show_spinner=False, hash_funcs=_BY_IDENTITY)
def examiner(reference: Reference | None, training: Corpus | None) -> Examiner:
    return Examiner(_tagged_texts(), reference, training)


def findings(saved: CaseFile) -> Findings:
    texts = [
        (document, document.changes, document.unread, document.author)
        for document in saved.case.documents
    ]
    key = (texts, saved.reference, saved.model, saved.candidates)
    if st.session_state.get(_FINDINGS, (None,))[0] != key:
        assessor, place = _assessor(saved.reference, saved.model), st.empty()

        def report(share: float, doing: str) -> None:
            place.progress(share, f"Calibrating on your population. {doing}…")

        with st.spinner("Comparing the texts…"):
            assessment = assessor.assess(saved.case, report)
        place.empty()
        st.session_state[_FINDINGS] = (key, Findings(assessment, assessor, saved.candidates))
    found: Findings = st.session_state[_FINDINGS][1]
    return found


def forget() -> None:
    st.session_state.pop(_FINDINGS, None)
    for cached in (examiner, _assessor, _tagged_texts, _masked, _compared, _residue):
        cached.clear()


@st.cache_resource(scope="session", max_entries=2, show_spinner=False, hash_funcs=_BY_IDENTITY)
def _assessor(reference: Reference | None, model: bytes | None) -> Assessor:
    return Assessor(_tagged_texts(), reference, from_bytes("The model", model) if model else None)


@st.cache_resource(scope="session", show_spinner=False)
def _tagged_texts() -> Tagger:
    return Tagger(default_language(), texts_kept=500)


@st.cache_resource(scope="session", max_entries=10, show_spinner="Tagging the text…")
def _masked(text: str, word_list: Document | None) -> MaskedText:
    return posnoise.posnoise(tagged(text), _parsed(word_list))


@st.cache_resource(scope="session", max_entries=2, show_spinner=False)
def _compared(text: str, word_list: Document | None) -> SideBySide:
    return side_by_side(_masked(text, word_list))


@st.cache_resource(scope="session", max_entries=2, show_spinner="Finding what is left…")
def _residue(documents: tuple[Document, ...], word_list: Document | None) -> residual.Residue:
    by_name = {document.name: _masked(document.text, word_list) for document in documents}
    return residual.residue(by_name, _parsed(word_list))


def _parsed(word_list: Document | None) -> WordList:
    return parse_word_list(word_list) if word_list else built_in_list(default_language())
