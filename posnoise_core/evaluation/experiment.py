"""The POSNoise paper's experiment (section 4.2): methods by maskings, on one corpus."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from posnoise_core.calibration import published_fits
from posnoise_core.calibration.calibrator import Calibrator, tempered
from posnoise_core.calibration.trials import cases_of_one_length
from posnoise_core.calibration.validation import cllr
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.corpora.population import Population
from posnoise_core.errors import CannotAssessError, InputError
from posnoise_core.evaluation import metrics, scoring
from posnoise_core.evaluation.journal import Journal, digest
from posnoise_core.evaluation.planning import Cell
from posnoise_core.evaluation.scoring import Learnt, Scored
from posnoise_core.evaluation.topics import Leak, Topics, leaks
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.contract import Lengths, Method, MethodClass, Score
from posnoise_core.methods.masker import Masker
from posnoise_core.progress import Progress, between, part, silent
from posnoise_core.workers import IN_PROCESS, Workers

RUNS = 11
_BATCH = 20
# Roughly, of the time, for the progress bar.
_TOPICS_SHARE = 0.25


@dataclass(frozen=True)
class Result:
    corpus: str
    method: MethodClass
    masking: Masking
    settings: dict[str, object]
    scores: Sequence[float]
    """The median run's score for each test case. One that cannot be assessed has 0.5."""
    reasons: Sequence[str]
    """Why, for each case that cannot be assessed."""
    measures: dict[str, float]
    intervals: dict[str, list[float]]
    cllr: float | None = None
    """None where there were no cases to calibrate the method on."""
    notes: Sequence[str] = ()
    """What the method remarked, for each case where it did."""

    @property
    def label(self) -> str:
        return f"{self.method.label} ({self.masking.short_label})"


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
            with_tags = any(method.reads_tags for method in methods)
            masker = Masker(masking, self.tagger, self.workers, with_tags=with_tags)
            yield from self._results(methods, masker, stage)
        if topics:
            yield from leaks(topics, maskings, self.tagger, between(progress, 1 - _TOPICS_SHARE, 1))

    def _results(
        self, methods: list[MethodClass], masker: Masker, progress: Progress
    ) -> Iterator[Result]:
        _, train, population = self.benchmark
        if not any(method.needs_population for method in methods):
            population = None
        training = train or self._trials
        basis = (
            masker.masking,
            self.tagger.language.fingerprint,
            bool(train),
            training
            and (training.same_author, digest((c.authors, c.documents) for c in training.cases)),
            population and digest((a.name, a.documents) for a in population.authors),
        )
        middle = 0.5 if training else 0
        stage = between(progress, 0, middle)
        fitted, calibrations = self._fitted(methods, masker, training, population, basis, stage)
        answers: list[list[Scored]] = [[] for _ in methods]
        for batch in self._scored(fitted, masker, population, basis, between(progress, middle, 1)):
            for so_far, more in zip(answers, batch, strict=True):
                so_far += map(Scored._make, more)
        for method, own in zip(fitted, answers, strict=True):
            progress(1, "")
            yield self._result(method, masker.masking, own, calibrations.get(type(method)))

    def _result(
        self,
        method: Method[Any],
        masking: Masking,
        scored: list[Scored],
        calibration: Calibrator | None,
    ) -> Result:
        test = self.benchmark.test
        scores, reasons = scoring.median_run(scored, test.same_author)
        if len(reasons) == len(scores):
            raise InputError(f"{method.label} can assess no case of {test.name}. {reasons[0]}")
        log10_lrs = None
        if published_fits.calibrator_of(type(method), self.tagger.language):
            log10_lrs = np.array([Score(score).log10_odds for score in scores])
        elif calibration:
            is_refused = [all(isinstance(a, str) for a in one.answers) for one in scored]
            ratios = [calibration.ratio(tempered(score)).log10 for score in scores]
            log10_lrs = np.where(is_refused, 0, ratios)
        return Result(
            test.name,
            type(method),
            masking,
            method.settings,
            scores,
            reasons,
            metrics.measure_all(scores, test.same_author),
            metrics.intervals(scores, test.same_author),
            None if log10_lrs is None else cllr(log10_lrs, np.array(test.same_author)),
            [one.note for one in scored if one.note],
        )

    @cached_property
    def _trials(self) -> Corpus | None:
        """Cases made from the reference texts, to calibrate on without a training corpus."""
        test, _, population = self.benchmark
        if not population:
            return None
        lengths = Lengths(*map(int, np.median([case.words for case in test.cases], axis=0)))
        try:
            return cases_of_one_length(population.apart_from(test.cases), lengths).corpus
        except CannotAssessError:
            return None

    def _fitted(
        self,
        methods: list[MethodClass],
        masker: Masker,
        training: Corpus | None,
        population: Population | None,
        basis: object,
        progress: Progress,
    ) -> tuple[list[Method[Any]], dict[MethodClass, Calibrator]]:
        """Return the methods and their calibrators. Only a training corpus fits a method anew."""
        language, has_training = self.tagger.language, bool(self.benchmark.train)
        ready = {
            method: published_fits.ready(method, masker.masking, language)
            for method in methods
            if not (method.needs_training and has_training)
        }
        to_fit = [m for m in methods if training and not published_fits.calibrator_of(m, language)]
        keys = {method: self.journal.key("learn", method.name, basis) for method in to_fit}
        learnt = {m: Learnt(*step) for m, key in keys.items() if (step := self.journal.get(key))}
        if training and (missing := [method for method in keys if method not in learnt]):
            examples = masker.examples(training, population, between(progress, 0, 0.2))
            rest = between(progress, 0.2, 1, "training")
            stages = [part(rest, at, len(missing), m.label) for at, m in enumerate(missing)]
            tasks = [(ready.get(method, method), examples) for method in missing]
            for method, step in zip(missing, self._map(scoring.learn, tasks, stages), strict=True):
                learnt[method] = step
                self.journal.add(keys[method], step)
        fitted = [ready.get(method) or method(**learnt[method].fields or {}) for method in methods]
        calibrations = {m: Calibrator.from_scores(step.scores) for m, step in learnt.items()}
        return fitted, {method: one for method, one in calibrations.items() if one}

    def _scored(
        self,
        fitted: list[Method[Any]],
        masker: Masker,
        population: Population | None,
        basis: object,
        progress: Progress,
    ) -> Iterator[list[list[Scored]]]:
        """Score a few batches at a time, so that memory does not grow with the corpus."""
        cases, fits = self.benchmark.test.cases, [method.fingerprint for method in fitted]
        calibrators = [
            published_fits.calibrator_of(type(one), self.tagger.language) for one in fitted
        ]
        task = partial(scoring.score, methods=fitted, calibrators=calibrators, runs=self.runs)
        starts = range(0, len(cases), _BATCH)
        for first in range(0, len(starts), at_once := 2 * self.workers.number):
            batches = {}
            for start in starts[first : first + at_once]:
                batch = [cases[at] for at in range(start, min(start + _BATCH, len(cases)))]
                texts = digest((case.authors, case.documents) for case in batch)
                batches[self.journal.key("scored", fits, self.runs, basis, start, texts)] = batch
            by_key = {key: self.journal.get(key) for key in batches}
            missing = [key for key in batches if by_key[key] is None]
            stages = [part(progress, first + at, len(starts)) for at in range(len(missing))]
            waiting = [case for key in missing for case in batches[key]]
            masked = masker.cases(
                waiting, population, between(part(progress, first, len(starts)), 0, 0)
            )
            tasks = [masked[at * _BATCH : (at + 1) * _BATCH] for at in range(len(missing))]
            for key, answers in zip(missing, self._map(task, tasks, stages), strict=True):
                by_key[key] = answers
                self.journal.add(key, answers)
            yield from by_key.values()

    def _map(
        self, task: Callable[..., Any], items: Sequence[Any], stages: Iterable[Progress]
    ) -> Iterator[Any]:
        """Run the task on each item. Only in this process can it report its own progress."""
        if self.workers is IN_PROCESS:
            yield from (task(item, progress=s) for item, s in zip(items, stages, strict=True))
        else:
            for outcome, stage in zip(self.workers.map(task, items), stages, strict=True):
                stage(1, "")
                yield outcome


def sorted_out(items: Iterable[Result | Leak]) -> tuple[list[Result], list[Leak]]:
    items = list(items)
    return [r for r in items if isinstance(r, Result)], [r for r in items if isinstance(r, Leak)]
