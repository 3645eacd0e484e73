"""Simulated classes, in which a few students hand in an outsider's text."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from posnoise_core.methods.learning import Labels
from tools import data

Text = TypeVar("Text")
ONE_TASK, OWN_TASKS = "One task for all", "A different task each"
STUDENTS, OUTSIDERS = 23, 3
_LEAST_ON_A_TASK = 30


class Essay(NamedTuple, Generic[Text]):
    text: Text
    task: str


class DrawnClass(NamedTuple):
    """Each essay is given as its writer's number, and its number among theirs."""

    own: list[tuple[int, int]]
    """What each student wrote for the task. Their other essays are their earlier work."""
    handed_in: list[tuple[int, int]]
    others: list[tuple[int, int]]
    """Essays for the task by people who have no part in the class."""

    @property
    def is_honest(self) -> Labels:
        return np.array([one == other for one, other in zip(self.own, self.handed_in, strict=True)])


def essays_by_writer(genre: str, split: str) -> list[list[Essay[str]]]:
    by_writer = defaultdict(list)
    for row in map(json.loads, data.authors_file(genre, split).read_bytes().splitlines()):
        by_writer[row["author"]].append(Essay(row["text"], row["topic"]))
    return [own for own in by_writer.values() if len(own) > 1]


def draw_class(
    writers: Sequence[Sequence[Essay[Text]]],
    condition: str,
    rng: np.random.Generator,
    students: int = STUDENTS,
    outsiders: int = OUTSIDERS,
) -> DrawnClass:
    by_task: dict[str, dict[int, int]] = defaultdict(dict)
    for number, own in enumerate(writers):
        for at, essay in enumerate(own):
            by_task[essay.task][number] = at
    if condition == ONE_TASK:
        least = max(_LEAST_ON_A_TASK, students + outsiders)
        tasks = [list(own.items()) for own in by_task.values() if len(own) >= least]
        chosen = tasks[rng.integers(len(tasks))]
    else:
        chosen = [(number, int(rng.integers(len(own)))) for number, own in enumerate(writers)]
    drawn = [chosen[at] for at in rng.permutation(len(chosen))]
    students = min(students, len(drawn) - outsiders)
    own, rest = drawn[:students], drawn[students:]
    return DrawnClass(own, [*rest[:outsiders], *own[outsiders:]], rest[outsiders:])
