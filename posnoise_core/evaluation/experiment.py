"""The POSNoise paper's experiment (section 4.2): methods by maskings, on one corpus."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from posnoise_core.corpora.loading import Benchmark
from posnoise_core.errors import CannotAssessError, InputError, MissingCorpusError
from posnoise_core.evaluation import metrics
from posnoise_core.evaluation.preparation import Masker
from posnoise_core.evaluation.topics import Leak, Topics, leaks
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagger import Tag
from posnoise_core.progress import Progress, between, silent, tracked
from posnoise_core.verifiers import shipped
from posnoise_core.verifiers.contract import Example, Verifier
from posnoise_core.verifiers.methods import Method

Cell = tuple[Method, Masking]
RUNS = 11
# Rough shares of the time, for the progress bar.
_MASKING_SHARE, _TOPICS_SHARE = 0.15, 0.25


@dataclass(frozen=True)
class Result:
    corpus: str
    method: Method
    masking: Masking
    settings: dict[str, object]
    scores: Sequence[float]
    """Of the median run, by test case. A case that cannot be assessed has 0.5."""
    reasons: Sequence[str]
    """Why, for each case that cannot be assessed."""
    measures: dict[str, float]
    intervals: dict[str, list[float]]


class Plan(NamedTuple):
    cells: list[Cell]
    left_out: list[MissingCorpusError]
    """What each other combination lacks."""


def plan(benchmark: Benchmark, methods: Sequence[Method], maskings: Sequence[Masking]) -> Plan:
    cells, left_out = [], {}
    for masking in dict.fromkeys(maskings):
        for method in dict.fromkeys(methods):
            try:
                check_needs(method, masking, bool(benchmark.train), bool(benchmark.reference))
                cells.append((method, masking))
            except MissingCorpusError as error:
                left_out[str(error)] = error
    return Plan(cells, list(left_out.values()))


def check_needs(method: Method, masking: Masking, has_training: bool, has_reference: bool) -> None:
    if method.needs_reference and not has_reference:
        raise MissingCorpusError(
            f"{method.label} needs reference texts: texts of the same kind by other authors.",
            "reference",
        )
    if method.needs_training and not has_training and not shipped.load(method, masking):
        raise MissingCorpusError(
            f"{method.label} needs a training corpus for {masking.label}. It comes fitted for no "
            "masking, POSNoise, and DV-SA with k = 170.",
            "train",
        )


def run(
    benchmark: Benchmark,
    cells: Sequence[Cell],
    tag: Tag,
    runs: int = RUNS,
    progress: Progress = silent,
) -> Iterator[Result]:
    maskings = list(dict.fromkeys(masking for _, masking in cells))
    for turn, masking in enumerate(maskings):
        stage = between(progress, turn / len(maskings), (turn + 1) / len(maskings), masking.label)
        methods = [method for method, other in cells if other == masking]
        yield from _under_one_masking(benchmark, methods, Masker(masking, tag), runs, stage)


def run_with_topics(
    benchmark: Benchmark,
    cells: Sequence[Cell],
    topics: Topics | None,
    tag: Tag,
    runs: int,
    progress: Progress,
) -> Iterator[Result | Leak]:
    middle = 1 - _TOPICS_SHARE if topics else 1
    yield from run(benchmark, cells, tag, runs, between(progress, 0, middle))
    if topics:
        maskings = list(dict.fromkeys(masking for _, masking in cells))
        yield from leaks(topics, maskings, tag, between(progress, middle, 1))


def sorted_out(found: Iterable[Result | Leak]) -> tuple[list[Result], list[Leak]]:
    found = list(found)
    return [r for r in found if isinstance(r, Result)], [r for r in found if isinstance(r, Leak)]


def _under_one_masking(
    benchmark: Benchmark, methods: Sequence[Method], masker: Masker, runs: int, progress: Progress
) -> Iterator[Result]:
    masked, half = _MASKING_SHARE, _MASKING_SHARE / 2
    reference = benchmark.reference if any(m.needs_reference for m in methods) else None
    test = masker.examples(benchmark.test, reference, between(progress, 0, half))
    training = []
    if benchmark.train and any(method.needs_training for method in methods):
        training = masker.examples(benchmark.train, reference, between(progress, half, masked))
    step = (1 - masked) / len(methods)
    for turn, method in enumerate(methods):
        stage = between(progress, masked + turn * step, masked + (turn + 1) * step, method.label)
        verifier = _trained(method, masker.masking, training, between(stage, 0, 0.5, "training"))
        scores, reasons = median_run(verifier, test, runs, between(stage, 0.5, 1, "scoring"))
        if len(reasons) == len(test):
            raise InputError(
                f"{method.label} can assess no case of {benchmark.test.name}. {reasons[0]}"
            )
        truth = benchmark.test.same_author
        yield Result(
            benchmark.test.name,
            method,
            masker.masking,
            verifier.settings,
            scores,
            reasons,
            metrics.measure_all(scores, truth),
            metrics.intervals(scores, truth),
        )


def _trained(
    method: Method, masking: Masking, training: Sequence[Example], progress: Progress
) -> Verifier:
    if not method.needs_training:
        return method()
    if not training and (fitted := shipped.load(method, masking)):
        return fitted.verifier
    return method.fit(training, progress)[0]


def median_run(
    verifier: Verifier, test: Sequence[Example], runs: int, progress: Progress = silent
) -> tuple[list[float], list[str]]:
    """The scores of the run whose accuracy is the median, and why cases went unanswered."""
    seeds = range(runs if verifier.is_random else 1)
    found: list[tuple[list[float], list[str]]] = [([], []) for _ in seeds]
    for example in tracked(test, progress):
        for seed, (scores, reasons) in zip(seeds, found, strict=True):
            try:
                scores.append(verifier.score(example.case, seed).value)
            except CannotAssessError as reason:
                scores.append(0.5)
                reasons.append(str(reason))
    truth = [example.same_author for example in test]
    found.sort(key=lambda one: metrics.measure_all(one[0], truth)["accuracy"])
    return found[(len(found) - 1) // 2]
