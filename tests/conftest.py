import gc
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import Phase, settings

from posnoise_core.corpora.examples import example_cases
from posnoise_core.masking.tagging.tagger import Tagger
from tests.english import ENGLISH

# Explaining a failure would rerun a slow test for minutes.
PHASES = set(Phase) - {Phase.explain}
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, phases=PHASES
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--downloads", action="store_true", help="run tests that fetch packages")
    parser.addoption("--no-skips", action="store_true", help="fail where a test would be skipped")


def pytest_collection_finish():
    # Searching the imported modules for garbage, again and again, takes much of the run.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def _no_search_for_components():
    """Each AppTest would read every installed package's metadata. Our components are inline."""
    with mock.patch(
        "streamlit.components.v2.manifest_scanner.scan_component_manifests", return_value=[]
    ):
        yield


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def pytest_runtest_setup(item):
    needs = {
        "data": (os.environ.get("POSNOISE_DATA"), "POSNOISE_DATA is not set"),
        "browser": (find_chromium(), "Chromium is not on PATH"),
        "libreoffice": (shutil.which("soffice"), "LibreOffice is not on PATH"),
        "downloads": (item.config.getoption("--downloads"), "fetches packages; use --downloads"),
    }
    for marker, (available, reason) in needs.items():
        if item.get_closest_marker(marker) and not available:
            (pytest.fail if item.config.getoption("--no-skips") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def tagger():
    tagger = Tagger(ENGLISH, texts_kept=None)
    tagger.load()
    return tagger


@pytest.fixture(scope="session")
def data():
    return Path(os.environ["POSNOISE_DATA"])


@pytest.fixture(scope="session")
def one_author():
    return example_cases()["One author"]


@pytest.fixture(scope="session")
def two_authors():
    return example_cases()["Two authors"]


@pytest.fixture
def write_case():
    def write(folder, case):
        folder.mkdir(parents=True)
        (folder / "unknown.txt").write_text(case.questioned.text, "utf-8")
        for number, document in enumerate(case.known, start=1):
            (folder / f"known{number:02}.txt").write_text(document.text, "utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def chromium():
    return find_chromium()
