import pytest

from posnoise_core.cli import console
from posnoise_core.cli.main import main


@pytest.fixture
def posnoise(capsys, monkeypatch, tmp_path, tagger):
    """Run the command in `tmp_path`; returns its status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)
    make = console.tagger
    # The English one remembers the texts.
    monkeypatch.setattr(
        console, "tagger", lambda own, **_: tagger if own == tagger.language else make(own)
    )
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture
def refused(posnoise):
    def run(*arguments):
        status, out, error = posnoise(*arguments)
        assert (status, out, error.count("\n")) == (2, "", 1)
        return error

    return run
