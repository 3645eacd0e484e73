"""The two tasks of an experiment, which may run in another process: fitting and scoring."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from posnoise_core.calibration.calibrator import Calibrator
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Method, MethodClass
from posnoise_core.methods.masked_case import Example, MaskedCase
from posnoise_core.progress import Progress, between, silent, tracked

# One for each seed: a score, or the reason why there is none.
Answers = list[float | str]


class Scored(NamedTuple):
    answers: Answers
    note: str


class Learnt(NamedTuple):
    fields: dict[str, Any] | None
    """None for a method that was only scored."""
    scores: list[tuple[float, bool]]
    """Each score with the truth, for a calibration."""


def learn(
    task: tuple[MethodClass | Method[Any], Sequence[Example]], progress: Progress = silent
) -> Learnt:
    """Fit the method and score the examples. One that is fitted already only scores them."""
    method, examples = task
    if not isinstance(method, Method):
        fitted, scores = method.fit(examples, progress)
        return Learnt(asdict(fitted), [(float(s), bool(e.same_author)) for e, s in scores])
    answers = ((_answer(method, None, e.case, 0)[0], e) for e in tracked(examples, progress))
    return Learnt(None, [(a, bool(e.same_author)) for a, e in answers if not isinstance(a, str)])


def score(
    cases: Sequence[MaskedCase],
    methods: Sequence[Method[Any]],
    calibrators: Sequence[Calibrator | None],
    runs: int,
    progress: Progress = silent,
) -> list[list[Scored]]:
    """Return the answers by method, then case. Methods share what they derive from a case."""
    by_method: list[list[Scored]] = [[] for _ in methods]
    for at, case in enumerate(cases):
        for method, calibrator, own in zip(methods, calibrators, by_method, strict=True):
            seeds = range(runs if method.is_random else 1)
            in_turn = tracked(seeds, between(progress, at / len(cases), at / len(cases)), "scoring")
            answers, notes = zip(
                *(_answer(method, calibrator, case, s) for s in in_turn), strict=True
            )
            own.append(Scored(list(answers), notes[0]))
    return by_method


def median_run(scored: Sequence[Scored], truth: Sequence[bool]) -> tuple[list[float], list[str]]:
    """Return the scores of the run with the median accuracy, and why cases went unanswered."""
    runs = [
        ([0.5 if isinstance(a, str) else a for a in run], [a for a in run if isinstance(a, str)])
        for run in zip(*(one.answers for one in scored), strict=True)
    ]
    runs.sort(key=lambda run: sum((s > 0.5) == y for s, y in zip(run[0], truth, strict=True)))
    return runs[(len(runs) - 1) // 2]


def _answer(
    method: Method[Any], calibrator: Calibrator | None, case: MaskedCase, seed: int
) -> tuple[float | str, str]:
    """Return the score or why there is none, and a note. A calibrated ratio is scaled to 0-1."""
    try:
        score = method.score(case, seed)
    except CannotAssessError as reason:
        return str(reason), ""
    return calibrator.ratio(score).as_score if calibrator else float(score.value), score.note
