"""The two tasks of an experiment, which may run in another process: fitting and scoring."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Example, MaskedCase, Verifier
from posnoise_core.methods.registry import Method
from posnoise_core.progress import Progress, silent, tracked

# One for each seed: a score, or the reason why there is none.
Answers = list[float | str]


def fit(task: tuple[Method, Sequence[Example]], progress: Progress = silent) -> dict[str, Any]:
    """The fitted verifier's fields."""
    verifier: Any = task[0].fit(task[1], progress)[0]
    return asdict(verifier)


def score(
    cases: Sequence[MaskedCase],
    verifiers: Sequence[Verifier],
    runs: int,
    progress: Progress = silent,
) -> list[list[Answers]]:
    """By verifier, then by case. They read one case in turn, and share what they derive."""
    by_case = [
        [
            [_answer(verifier, case, seed) for seed in range(runs if verifier.is_random else 1)]
            for verifier in verifiers
        ]
        for case in tracked(cases, progress, "scoring")
    ]
    return [list(found) for found in zip(*by_case, strict=True)]


def median_run(answers: Sequence[Answers], truth: Sequence[bool]) -> tuple[list[float], list[str]]:
    """The scores of the run whose accuracy is the median, and why cases went unanswered."""
    runs = [
        ([0.5 if isinstance(a, str) else a for a in run], [a for a in run if isinstance(a, str)])
        for run in zip(*answers, strict=True)
    ]
    runs.sort(key=lambda run: sum((s > 0.5) == y for s, y in zip(run[0], truth, strict=True)))
    return runs[(len(runs) - 1) // 2]


def _answer(verifier: Verifier, case: MaskedCase, seed: int) -> float | str:
    try:
        return float(verifier.score(case, seed).value)
    except CannotAssessError as reason:
        return str(reason)
