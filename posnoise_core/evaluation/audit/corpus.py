"""Audit a corpus: one finding for each way in which it can flatter a method."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import repeat

from posnoise_core.corpora import examples
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.corpora.population import Population
from posnoise_core.errors import InputError
from posnoise_core.evaluation.audit import model_biases, overlap, reuse, shortcuts, typography
from posnoise_core.evaluation.audit.finding import Finding
from posnoise_core.evaluation.audit.flawed import Measured, Outside
from posnoise_core.languages import Language
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress, between, part, silent, tracked

LEAST_OF_EACH = 4
OF_THE_PAPER = 6
"""The number of the paper's checks, whose findings come first."""
DEMONSTRATIONS = (
    "B1, B2 and B6 are measured with verifiers that are flawed on purpose. They are "
    "demonstrations, and are never used for a verdict."
)


def audit(
    benchmark: Benchmark,
    language: Language,
    idf: Population | None = None,
    progress: Progress = silent,
    tagger: Tagger | None = None,
) -> list[Finding]:
    """Check the paper's six biases, length, known texts and, given a tagger, topic.

    `idf` is the outside corpus; the State of the Union addresses serve without one.
    """
    train, test = benchmark.train, benchmark.test
    whole = _joined(train, test)
    for split in (train, test) if train else (test,):
        if _smaller_class(split) < (least := LEAST_OF_EACH // (2 if train else 1)):
            raise InputError(f"{split.name}: an audit needs {least} cases of each class.")
    texts = [d.text for a in idf.authors for d in a.documents] if idf else examples.openings()
    outside, end = Outside(texts, between(progress, 0, 0.1)), 0.7 if tagger else 1
    further = [shortcuts.length(whole), shortcuts.known_texts(whole)]
    middle = (0.1 + end) / 2 if further[0].flagged else end
    six = _paper_findings(train, test, language, outside, between(progress, 0.1, middle))
    if further[0].flagged and any(one.flagged and not one.is_of_copied_text for one in six):
        even = train and shortcuts.with_even_lengths(train), shortcuts.with_even_lengths(test)
        stage = between(progress, middle, end, "At even lengths")
        six = list(map(_apart_from_length, six, _paper_findings(*even, language, outside, stage)))
    if tagger:
        further.append(shortcuts.topic(whole, tagger, between(progress, end, 1)))
    return [*six, *further]


def _paper_findings(
    train: Corpus | None, test: Corpus, language: Language, outside: Outside, progress: Progress
) -> list[Finding]:
    whole, measured = _joined(train, test), Measured(test, outside, between(progress, 0, 0.35))
    splits = [train] if train else list(_halves(test))
    stages = (part(between(progress, 0.35, 0.7), at, len(splits)) for at in range(len(splits)))
    fitting, scoring, *_ = [*map(Measured, splits, repeat(outside), stages), measured]
    checks = (
        partial(model_biases.corpus_relative_features, measured),
        partial(model_biases.feature_scaling, fitting, scoring),
        partial(typography.heterogeneity, whole, between(progress, 0.8, 0.8)),
        partial(reuse.homogeneity, whole),
        partial(overlap.overlap, whole, train, test, language, between(progress, 0.9, 0.9)),
        partial(model_biases.conflation, fitting, scoring),
    )
    return [check() for check in tracked(checks, between(progress, 0.7, 1), "Checking")]


def _apart_from_length(finding: Finding, at_even_lengths: Finding) -> Finding:
    if not finding.flagged or at_even_lengths.flagged or finding.is_of_copied_text:
        return finding
    cause = "This comes from the texts' length: it goes once both classes have the same lengths."
    return finding._replace(flagged=False, summary=f"{finding.summary} {cause}")


def record(finding: Finding) -> dict[str, object]:
    return {name: getattr(finding, name) for name in ("bias", "flagged", "figure", "summary")}


def _smaller_class(corpus: Corpus) -> int:
    return min(same := sum(corpus.same_author), len(corpus.cases) - same)


def _joined(train: Corpus | None, test: Corpus) -> Corpus:
    if not train:
        return test
    truth = [*train.same_author, *test.same_author]
    is_paired_here = train.is_paired_here and test.is_paired_here
    return Corpus(test.name, [*train.cases, *test.cases], truth, is_paired_here)


def _halves(corpus: Corpus) -> Iterator[Corpus]:
    """Return two halves, as stand-ins for the splits of a corpus that has none."""
    classes = [[at for at, same in enumerate(corpus.same_author) if same == y] for y in (0, 1)]
    halves: Sequence[list[int]] = (
        [at for of_class in classes for at in of_class[: len(of_class) // 2]],
        [at for of_class in classes for at in of_class[len(of_class) // 2 :]],
    )
    return map(corpus.subset, halves)
