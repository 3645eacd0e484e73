"""How long the commands take on a large class and a large set of texts, all as Word files."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import docx
import psutil

from benchmarks.markdown import print_table
from tools import data

_STUDENTS, _ESSAYS, _ESSAY_WORDS, _TEXTS, _TEXT_WORDS = 500, 4, 1000, 2000, 700


def _passages(words: int) -> Iterator[list[str]]:
    """Paragraphs of the training texts, none of them twice."""
    authors = (author for genre in data.TEN_GENRES for author in data.population(genre).authors)
    paragraphs = (
        p for a in authors for document in a.documents for p in document.text.split("\n\n")
    )
    taken, size = [], 0
    for paragraph in paragraphs:
        taken.append(" ".join(paragraph.split()[: words - size]))
        if (size := size + len(taken[-1].split())) == words:
            yield taken
            taken, size = [], 0


def _save(path: Path, paragraphs: list[str]) -> None:
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph("".join(filter(str.isprintable, paragraph)))
    path.parent.mkdir(parents=True, exist_ok=True)
    document.save(str(path))


def _measured(folder: Path, *arguments: str) -> tuple[str, str]:
    """The seconds, and the most memory that the command and its workers held at once."""
    command, start, most = Path(sys.executable).with_name("posnoise"), time.perf_counter(), 0
    process = psutil.Popen([command, *arguments, "--json"], cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            most = max(most, sum(one.memory_info().rss for one in family))
        time.sleep(0.2)
    if process.returncode:
        raise SystemExit(f"posnoise {arguments[0]} failed.")
    return f"{time.perf_counter() - start:.0f} s", f"{most / 1e9:.1f} GB"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, essays, texts = Path(name), _passages(_ESSAY_WORDS), _passages(_TEXT_WORDS)
        for student in range(_STUDENTS):
            for essay in range(_ESSAYS):
                side = "earlier" if essay else "new"
                _save(folder / side / f"student {student}" / f"{essay}.docx", next(essays))
        for text in range(_TEXTS):
            _save(folder / "texts" / f"{text}.docx", next(texts))
        commands = ("screen --new new --earlier earlier --jobs 2", "group texts --jobs 1")
        rows = ([f"`{command}`", *_measured(folder, *command.split())] for command in commands)
        print_table(["Command", "Time", "Memory"], rows)


if __name__ == "__main__":
    main()
