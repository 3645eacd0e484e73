"""About how long an experiment will take on one core."""

from collections.abc import Sequence

from posnoise_core.calibration.trials import MOST_CANDIDATES
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.evaluation.planning import Cell
from posnoise_core.masking.maskings import POSNOISE

# Milliseconds for a case of 1,500 words: to learn from it, and to score it once.
# `python -m benchmarks.duration` measures them.
_MILLISECONDS = {
    "built-in": (10, 9),
    "coav": (4, 1),
    "occav": (1, 2),
    "nncd": (22, 21),
    "profile": (14, 8),
    "spatium": (3, 2),
    "unmasking": (87, 31),
    "generalized-unmasking": (243, 208),
    "baff": (22, 16),
    "lambdag": (38, 30),
    "impostors": (164, 162),
    "delta": (22, 15),
    "ngram-tracing": (2, 2),
}
_USUAL = 10, 10
_WORDS_PER_CASE, _TAGGING_MILLISECONDS = 1500, 30


def seconds(benchmark: Benchmark, words_per_case: float, cells: Sequence[Cell], runs: int) -> float:
    test, train, population = benchmark
    scored = len(test.cases)
    trials = 2 * min(MOST_CANDIDATES, len(population.authors)) if population else 0
    learnt = len(train.cases) if train else trials
    total = _TAGGING_MILLISECONDS * (scored + learnt) * any(m == POSNOISE for _, m in cells)
    for method, _ in cells:
        learning, scoring = _MILLISECONDS.get(method.name, _USUAL)
        total += learnt * (learning if train else scoring)
        total += scored * scoring * (runs if method.is_random else 1)
    return total / 1000 * words_per_case / _WORDS_PER_CASE


def in_words(estimate: float) -> str:
    """Return the seconds in words, rounded as coarsely as the estimate deserves."""
    if estimate < 45:
        return "under a minute"
    if estimate < 90:
        return "about a minute"
    if estimate < 5400:
        minutes = round(estimate / 60)
        return f"about {minutes if minutes < 10 else 5 * round(minutes / 5)} minutes"
    return f"about {estimate / 3600:.0f} hours"
