"""The two tasks of an experiment, which may run in another process: fitting and scoring."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from posnoise_core.calibration.calibrator import Calibrator
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Method, MethodClass, Score
from posnoise_core.methods.masked_case import Example, MaskedCase
from posnoise_core.progress import Progress, silent, tracked

# One for each seed: a score, or the reason why there is none.
Answers = list[float | str]


def fit(task: tuple[MethodClass, Sequence[Example]], progress: Progress = silent) -> dict[str, Any]:
    """The fitted method's fields."""
    method, examples = task
    return asdict(method.fit(examples, progress)[0])


def score(
    cases: Sequence[MaskedCase],
    methods: Sequence[Method[Any]],
    runs: int,
    progress: Progress = silent,
) -> list[list[Answers]]:
    """By method, then by case. They read one case in turn, and share what they derive."""
    by_case = [
        [
            [_answer(method, case, seed) for seed in range(runs if method.is_random else 1)]
            for method in methods
        ]
        for case in tracked(cases, progress, "scoring")
    ]
    return [list(answers) for answers in zip(*by_case, strict=True)]


def median_run(answers: Sequence[Answers], truth: Sequence[bool]) -> tuple[list[float], list[str]]:
    """The scores of the run whose accuracy is the median, and why cases went unanswered."""
    runs = [
        ([0.5 if isinstance(a, str) else a for a in run], [a for a in run if isinstance(a, str)])
        for run in zip(*answers, strict=True)
    ]
    runs.sort(key=lambda run: sum((s > 0.5) == y for s, y in zip(run[0], truth, strict=True)))
    return runs[(len(runs) - 1) // 2]


def calibrated(answers: Answers, calibrator: Calibrator) -> Answers:
    """Each score as its bounded ratio, on the same scale from 0 to 1."""
    return [a if isinstance(a, str) else calibrator.ratio(Score(a)).as_score for a in answers]


def _answer(method: Method[Any], case: MaskedCase, seed: int) -> float | str:
    try:
        return float(method.score(case, seed).value)
    except CannotAssessError as reason:
        return str(reason)
