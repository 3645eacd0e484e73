"""How long the commands take on a large class and a large set of texts."""

import argparse
import random
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import docx
import psutil

from benchmarks.markdown import print_table
from posnoise_core import mask, screen
from tools import data

_STUDENTS, _ESSAYS, _ESSAY_WORDS, _TEXTS, _TEXT_WORDS = 500, 4, 1000, 2000, 700
_FEW_STUDENTS, _LARGE_CLASSES, _SHORT_WORDS = 40, (1000, 10_000), 150
_CLUSTER = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
_SCREEN = "screen --new new --earlier earlier --json"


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
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".txt":
        path.write_text("\n\n".join(paragraphs), "utf-8")
        return
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph("".join(filter(str.isprintable, paragraph)))
    document.save(str(path))


def _save_class(folder: Path, students: int, essays: Iterator[list[str]], suffix: str) -> None:
    for student in range(students):
        for essay in range(_ESSAYS):
            side = "earlier" if essay else "new"
            _save(folder / side / f"student {student}" / f"{essay}{suffix}", next(essays))


def _recombined(words: int) -> Iterator[list[str]]:
    """Yield texts without end, since the corpora are too small for 10,000 students.

    Each is a chain of word triples from one passage, so it has that style and few of its runs.
    """
    rng = random.Random(0)
    for passage in cycle(islice(_passages(4 * _ESSAY_WORDS), _STUDENTS)):
        source = " ".join(passage).split()
        for _ in range(_ESSAYS):
            starts = rng.choices(range(len(source) - 3), k=words // 3)
            yield [" ".join(word for start in starts for word in source[start : start + 3])]


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The most that the command, its workers and any cluster held at once."""

    @property
    def cells(self) -> tuple[str, str]:
        return f"{self.seconds:.0f} s", f"{self.gigabytes:.1f} GB"


def _measured(folder: Path, arguments: str) -> Cost:
    command, start, most = Path(sys.executable).with_name("posnoise"), time.perf_counter(), 0
    process = psutil.Popen([command, *arguments.split()], cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = psutil.Process().children(recursive=True)
            most = max(most, sum(one.memory_info().rss for one in family))
        time.sleep(0.2)
    if process.returncode:
        raise SystemExit(f"posnoise {arguments} failed.")
    return Cost(time.perf_counter() - start, most / 1e9)


def against_masking(folder: Path) -> Iterator[list[str]]:
    """Compare processor times in this process, once the tagger has loaded."""
    _save_class(folder, _FEW_STUDENTS, _passages(_ESSAY_WORDS), ".txt")
    texts = [path.read_text("utf-8") for path in folder.rglob("*.txt")]
    works = (
        lambda: [mask(text, language="en") for text in texts],
        lambda: screen(folder / "new", folder / "earlier", language="en"),
    )
    masking, screening = (
        min(timeit.repeat(work, timer=time.process_time, number=1, repeat=2)) for work in works
    )
    work = f"Screen {_FEW_STUDENTS} students: {screening / masking:.1f} times masking their texts"
    yield [work, f"{screening:.1f} s", ""]


def of_a_class(folder: Path) -> Iterator[list[str]]:
    _save_class(folder, _STUDENTS, _passages(_ESSAY_WORDS), ".docx")
    yield ["Screen the class, `--jobs 2`", *_measured(folder, f"{_SCREEN} --jobs 2").cells]


def of_a_set(folder: Path) -> Iterator[list[str]]:
    for number, text in enumerate(islice(_passages(_TEXT_WORDS), _TEXTS)):
        _save(folder / f"{number}.docx", text)
    yield ["Group the set, on one core", *_measured(folder, "group . --json").cells]


def on_a_cluster(folder: Path) -> Iterator[list[str]]:
    from distributed import LocalCluster

    for students in _LARGE_CLASSES:
        _save_class(folder / str(students), students, _recombined(_SHORT_WORDS), ".txt")
        with LocalCluster(**_CLUSTER) as cluster:  # type: ignore[no-untyped-call]
            command = f"{_SCREEN} --scheduler {cluster.scheduler_address}"
            cost = _measured(folder / str(students), command)
        yield [f"Screen {students:,} students, `--scheduler`", *cost.cells]


def main() -> None:
    parts = {
        "ratio": against_masking,
        "class": of_a_class,
        "set": of_a_set,
        "cluster": on_a_cluster,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    rows = list[list[str]]()
    for part in parser.parse_args().parts:
        with tempfile.TemporaryDirectory() as folder:
            rows += parts[part](Path(folder))
    print_table(["Work", "Time", "Memory"], rows)


if __name__ == "__main__":
    main()
