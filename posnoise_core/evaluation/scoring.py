"""The two tasks of an experiment, which may run in another process: fitting and scoring."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from posnoise_core.calibration.calibrator import Calibrator
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Method, MethodClass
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
    calibrators: Sequence[Calibrator | None],
    runs: int,
    progress: Progress = silent,
) -> list[list[Answers]]:
    """By method, then by case. They read one case in turn, and share what they derive."""
    by_case = [
        [
            [
                _answer(method, calibrator, case, seed)
                for seed in range(runs if method.is_random else 1)
            ]
            for method, calibrator in zip(methods, calibrators, strict=True)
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


def _answer(
    method: Method[Any], calibrator: Calibrator | None, case: MaskedCase, seed: int
) -> float | str:
    """With a calibrator it is the bounded ratio, on the same scale from 0 to 1."""
    try:
        score = method.score(case, seed)
    except CannotAssessError as reason:
        return str(reason)
    return calibrator.ratio(score).as_score if calibrator else float(score.value)
