"""Screening on test students, through the product's whole path and with the shipped numbers."""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.markdown import print_table
from posnoise_core.analysis.screen.result import Row
from posnoise_core.analysis.screen.screening import Assignment, screen
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.intake.reading import Text
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.languages import Language
from posnoise_core.masking.tagging.tagger import Tagger
from tools import data
from tools.classes import ONE_TASK, OUTSIDERS, OWN_TASKS, STUDENTS, draw_class, essays_by_writer

_RIVAL_SAMPLES, _CHATBOT_WORDS = 8, 440


class Setting(NamedTuple):
    condition: str = ONE_TASK
    classes: int = 16
    students: int = STUDENTS
    outsiders: int = OUTSIDERS
    genre: str = "students"
    by_chatbots: bool = False
    """Whether the outsiders are chatbots. All new essays are then cut to their length."""
    has_rival: bool = False


SETTINGS = {
    ONE_TASK: Setting(),
    OWN_TASKS: Setting(OWN_TASKS),
    "Four chatbot essays, with a rival": Setting(
        ONE_TASK, 8, outsiders=4, by_chatbots=True, has_rival=True
    ),
    "The same, without one": Setting(ONE_TASK, 8, outsiders=4, by_chatbots=True),
    "Twelve chatbot essays, with a rival": Setting(
        ONE_TASK, 4, outsiders=12, by_chatbots=True, has_rival=True
    ),
    "Classes of five, one task": Setting(ONE_TASK, 30, 5, 1),
    "Classes of five, a task each": Setting(OWN_TASKS, 30, 5, 1),
    "Spanish essays, one task": Setting(ONE_TASK, 8, genre="es/essays"),
    "Spanish essays, a task each": Setting(OWN_TASKS, 8, genre="es/essays"),
    "German comments": Setting(OWN_TASKS, 6, genre="de/comments"),
    "French reviews": Setting(OWN_TASKS, 6, genre="fr/reviews"),
}


@cache
def _tagger(language: Language) -> Tagger:
    return Tagger(language, texts_kept=None)


def _screened(
    new: Sequence[str], earlier: Sequence[Sequence[str]], samples: Sequence[str], genre: str
) -> list[Row]:
    matching = [
        Submission(Text(f"{at}/{n}", Document(f"{at}/{n}", text)), not n, str(at), str(at))
        for at, (handed_in, own) in enumerate(zip(new, earlier, strict=True))
        for n, text in enumerate([handed_in, *own])
    ]
    rival = Author(
        Writer("rival"), tuple(Document(f"r{n}", text) for n, text in enumerate(samples))
    )
    assignment = Assignment((), [rival] if samples else [])
    rows = screen(matching, _tagger(data.language_in(genre)), assignment=assignment)["rows"]
    return sorted(rows, key=lambda row: int(row["student"]))


def measured(setting: Setting) -> list[str]:
    """Return a row of figures. Who cannot be assessed counts as not flagged, with a score of 0."""
    writers, rng = essays_by_writer(setting.genre, "test"), np.random.default_rng(0)
    lines = (data.data_folder() / "chatbots.jsonl").read_bytes().splitlines()
    answers = [json.loads(line)["text"] for line in lines]
    rows, honest = list[Row](), list[bool]()
    for _ in range(setting.classes):
        drawn = draw_class(writers, setting.condition, rng, setting.students, setting.outsiders)
        new = [writers[writer][at].text for writer, at in drawn.handed_in]
        earlier = [[e.text for n, e in enumerate(writers[w]) if n != at][:6] for w, at in drawn.own]
        by_bots = [answers[at] for at in rng.permutation(len(answers))]
        if setting.by_chatbots:
            own = (" ".join(text.split(" ")[:_CHATBOT_WORDS]) for text in new[setting.outsiders :])
            new = [*by_bots[: setting.outsiders], *own]
        rows += _screened(
            new, earlier, by_bots[-_RIVAL_SAMPLES:] if setting.has_rival else (), setting.genre
        )
        honest += drawn.is_honest.tolist()
    is_honest = np.array(honest)

    def share(values: Sequence[object], *, of_honest: bool) -> str:
        return f"{np.array(list(map(bool, values)))[is_honest == of_honest].mean():.1%}"

    flagged = [row["flagged"] for row in rows]
    return [
        f"{is_honest.sum()} / {(~is_honest).sum()}",
        f"{roc_auc_score(is_honest, [row['score'] or 0 for row in rows]):.3f}",
        share(flagged, of_honest=True),
        share(flagged, of_honest=False),
        share([(row["log10_lr"] or 0) >= 1 for row in rows], of_honest=False),
        share([row["fits_rival"] for row in rows], of_honest=True) if setting.has_rival else "",
        f"{np.mean([bool(row['reason']) for row in rows]):.1%}",
    ]


HEADER = [
    *("Class", "Honest / outsiders", "AUC", "Honest flagged", "Outsiders flagged"),
    *("Outsiders from a ratio of 10", "Honest who fit the rival", "Not assessed"),
]

if __name__ == "__main__":
    print_table(HEADER, ([name, *measured(setting)] for name, setting in SETTINGS.items()))
