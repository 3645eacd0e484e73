"""Load the tagger once for all visitors, in a thread that clicks and page switches leave alone."""

import threading
from concurrent.futures import Future, wait

import streamlit as st

from posnoise_core.errors import ModelError
from posnoise_core.languages import Language, default_language, language_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.ui import session
from posnoise_core.ui.widgets.notices import problem


class _Loader:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.downloaded: float | None = None
        self.loaded: Future[object] = Future()
        threading.Thread(target=self._load, daemon=True).start()

    def _load(self) -> None:
        try:
            self.loaded.set_result(Tagger(self._language, on_download=self._report).load())
        except Exception as error:  # handed to the page, which shows or raises it
            self.loaded.set_exception(error)

    def _report(self, share: float) -> None:
        self.downloaded = share


@st.cache_resource(show_spinner=False)
def _loader(code: str) -> _Loader:
    return _Loader(language_of(code))


def start_loading() -> None:
    _loader(default_language().code)


def wait_for_tagger() -> None:
    """Show progress until the model is there. If it cannot be had, say why and end the page."""
    loader, place = _loader(session.language().code), st.empty()
    while not loader.loaded.done():
        if loader.downloaded is None:
            place.progress(0, "Loading the tagger…")
        elif loader.downloaded < 1:
            size = session.language().tagger_model.megabytes
            place.progress(loader.downloaded, f"Fetching the tagger ({size} MB, this once)…")
        else:
            place.progress(1.0, "Checking and unpacking the tagger…")
        wait([loader.loaded], timeout=0.3)
    place.empty()
    if isinstance(error := loader.loaded.exception(), ModelError):
        problem("The tagger is not available", str(error))
        st.button("Try again", on_click=_loader.clear)
        st.stop()


def mention_download() -> None:
    """Say that the tagger is being fetched, on a page that does not wait for it."""
    loader = _loader(default_language().code)
    if loader.downloaded is not None and not loader.loaded.done():
        size = default_language().tagger_model.megabytes
        st.caption(
            f"The tagger is being fetched ({size} MB, this once). You can add texts meanwhile."
        )
