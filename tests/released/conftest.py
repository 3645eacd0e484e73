import json
import shutil
import subprocess
import sysconfig

import pytest
import sotu


@pytest.fixture
def command(tmp_path, tag):
    """Run the installed command in `tmp_path`. `tag` makes sure that the model is there."""
    program = shutil.which("posnoise", path=sysconfig.get_path("scripts"))

    def run(*arguments, status=0, stdin=""):
        done = subprocess.run(
            [program, *map(str, arguments)],
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run


@pytest.fixture
def speeches(tmp_path):
    """A questioned and two known texts, which are also written as a PAN case."""
    texts = [sotu.raw(f"{year}-Wilson-1")[1000:5000] for year in (1914, 1913, 1915)]
    folder = tmp_path / "cases/EN001"
    folder.mkdir(parents=True)
    for name, text in zip(("unknown", "known01", "known02"), texts, strict=True):
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return texts
