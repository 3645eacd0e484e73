"""The POSNoise paper's experiment (section 4.2): methods by maskings, on one corpus."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from posnoise_core.calibration import shipped
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.corpora.population import Reference
from posnoise_core.errors import InputError
from posnoise_core.evaluation import metrics, scoring
from posnoise_core.evaluation.journal import Journal, digest
from posnoise_core.evaluation.planning import Cell
from posnoise_core.evaluation.scoring import Answers
from posnoise_core.evaluation.topics import Leak, Topics, leaks
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagger import Tagger
from posnoise_core.methods.contract import Verifier
from posnoise_core.methods.masker import Masker
from posnoise_core.methods.registry import Method
from posnoise_core.progress import Progress, between, part, silent
from posnoise_core.workers import IN_PROCESS, Workers

RUNS = 11
_BATCH = 20
# Roughly, of the time, for the progress bar.
_TOPICS_SHARE = 0.25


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


@dataclass(frozen=True)
class Experiment:
    benchmark: Benchmark
    tagger: Tagger
    runs: int = RUNS
    workers: Workers = IN_PROCESS
    journal: Journal = field(default_factory=Journal)

    def run(
        self, cells: Sequence[Cell], topics: Topics | None = None, progress: Progress = silent
    ) -> Iterator[Result | Leak]:
        maskings = list(dict.fromkeys(masking for _, masking in cells))
        step = (1 - _TOPICS_SHARE if topics else 1) / max(1, len(maskings))
        for turn, masking in enumerate(maskings):
            stage = between(progress, turn * step, (turn + 1) * step, masking.label)
            methods = [method for method, other in cells if other == masking]
            yield from self._results(methods, Masker(masking, self.tagger, self.workers), stage)
        if topics:
            yield from leaks(topics, maskings, self.tagger, between(progress, 1 - _TOPICS_SHARE, 1))

    def _results(
        self, methods: list[Method], masker: Masker, progress: Progress
    ) -> Iterator[Result]:
        test, train, reference = self.benchmark
        if not any(method.needs_reference for method in methods):
            reference = None
        basis = (
            masker.masking,
            train and (train.same_author, digest((c.authors, c.documents) for c in train.cases)),
            reference and digest((a.name, a.documents) for a in reference.authors),
        )
        middle = 0.5 if train else 0
        verifiers = self._fitted(methods, masker, reference, basis, between(progress, 0, middle))
        answers: list[list[Answers]] = [[] for _ in methods]
        for batch in self._scored(
            verifiers, masker, reference, basis, between(progress, middle, 1)
        ):
            for found, more in zip(answers, batch, strict=True):
                found += more
        for verifier, found in zip(verifiers, answers, strict=True):
            scores, reasons = scoring.median_run(found, test.same_author)
            if len(reasons) == len(scores):
                raise InputError(
                    f"{verifier.label} can assess no case of {test.name}. {reasons[0]}"
                )
            yield Result(
                test.name,
                type(verifier),
                masker.masking,
                verifier.settings,
                scores,
                reasons,
                metrics.measure_all(scores, test.same_author),
                metrics.intervals(scores, test.same_author),
            )

    def _fitted(
        self,
        methods: list[Method],
        masker: Masker,
        reference: Reference | None,
        basis: object,
        progress: Progress,
    ) -> list[Verifier]:
        if not (train := self.benchmark.train):
            ready = ((m, m.needs_training and shipped.load(m, masker.masking)) for m in methods)
            return [found.verifier if found else method() for method, found in ready]
        keys = {m: self.journal.key("fit", m.name, basis) for m in methods if m.needs_training}
        fields = {method: self.journal.get(key) for method, key in keys.items()}
        if missing := [method for method in keys if fields[method] is None]:
            examples = masker.examples(train, reference, between(progress, 0, 0.2))
            rest = between(progress, 0.2, 1, "training")
            stages = [part(rest, at, len(missing), m.label) for at, m in enumerate(missing)]
            tasks = [(method, examples) for method in missing]
            for method, found in zip(missing, self._map(scoring.fit, tasks, stages), strict=True):
                fields[method] = found
                self.journal.add(keys[method], found)
        return [method(**fields.get(method, {})) for method in methods]

    def _scored(
        self,
        verifiers: list[Verifier],
        masker: Masker,
        reference: Reference | None,
        basis: object,
        progress: Progress,
    ) -> Iterator[list[list[Answers]]]:
        """A few batches at a time, so that memory does not follow the corpus."""
        cases, names = self.benchmark.test.cases, [verifier.name for verifier in verifiers]
        task = partial(scoring.score, verifiers=verifiers, runs=self.runs)
        starts = range(0, len(cases), _BATCH)
        for first in range(0, len(starts), at_once := 2 * self.workers.number):
            batches = {}
            for start in starts[first : first + at_once]:
                batch = [cases[at] for at in range(start, min(start + _BATCH, len(cases)))]
                texts = digest((case.authors, case.documents) for case in batch)
                batches[self.journal.key("score", names, self.runs, basis, start, texts)] = batch
            found = {key: self.journal.get(key) for key in batches}
            missing = [key for key in batches if found[key] is None]
            stages = [part(progress, first + at, len(starts)) for at in range(len(missing))]
            waiting = [case for key in missing for case in batches[key]]
            masked = masker.cases(
                waiting, reference, between(part(progress, first, len(starts)), 0, 0)
            )
            tasks = [masked[at * _BATCH : (at + 1) * _BATCH] for at in range(len(missing))]
            for key, answers in zip(missing, self._map(task, tasks, stages), strict=True):
                found[key] = answers
                self.journal.add(key, answers)
            yield from found.values()

    def _map(
        self, task: Callable[..., Any], items: Sequence[Any], stages: Iterable[Progress]
    ) -> Iterator[Any]:
        """Only a task in this process can report its own progress."""
        if self.workers is IN_PROCESS:
            yield from (task(item, progress=s) for item, s in zip(items, stages, strict=True))
        else:
            for found, stage in zip(self.workers.map(task, items), stages, strict=True):
                stage(1, "")
                yield found


def sorted_out(found: Iterable[Result | Leak]) -> tuple[list[Result], list[Leak]]:
    found = list(found)
    return [r for r in found if isinstance(r, Result)], [r for r in found if isinstance(r, Leak)]
