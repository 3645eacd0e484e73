"""Where a package has no wheel, only its feature is missing."""

import subprocess
import sys
from pathlib import Path

import pytest

CASE = "verify", "--questioned", "case/unknown.txt", "--known", "case/known*"


def test_without_typst_the_word_report_is_left(
    posnoise, refused, monkeypatch, write_case, one_author
):
    monkeypatch.setitem(sys.modules, "typst", None)
    write_case(Path("case"), one_author)
    assert "The Word report" in refused(*CASE, "--report", "r.pdf")
    assert posnoise(*CASE, "--report", "r.docx")[0] == 0


def test_without_streamlit_the_remedy_is_named(refused, monkeypatch):
    monkeypatch.setitem(sys.modules, "streamlit", None)
    assert "x64 Python" in refused("app")


@pytest.mark.usefixtures("posnoise")
def test_a_verdict_imports_only_what_it_needs(write_case, one_author):
    write_case(Path("case"), one_author)
    script = "import sys, posnoise_core.cli.main as cli; cli.main(); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script, *CASE], text=True).split()
    assert "spacy" in imported
    assert not {"pandas", "scipy", "sklearn", "matplotlib", "streamlit", "rattler", "typst"} & {
        *imported
    }
