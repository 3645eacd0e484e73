"""Audit a corpus: one finding for each of the six biases."""

from collections.abc import Iterator, Sequence

from posnoise_core.corpora import examples
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.corpora.population import Population
from posnoise_core.errors import InputError
from posnoise_core.evaluation.audit import model_biases, overlap, reuse, typography
from posnoise_core.evaluation.audit.finding import Finding
from posnoise_core.evaluation.audit.flawed import Measured, Outside
from posnoise_core.languages import Language
from posnoise_core.progress import Progress, between, silent

LEAST_OF_EACH = 4
DEMONSTRATIONS = (
    "B1, B2 and B6 are measured with verifiers that are flawed on purpose. They are "
    "demonstrations, and are never used for a verdict."
)


def audit(
    benchmark: Benchmark,
    language: Language,
    idf: Population | None = None,
    progress: Progress = silent,
) -> list[Finding]:
    """`idf` is the outside corpus; the State of the Union addresses serve without one."""
    train, test = benchmark.train, benchmark.test
    whole = _joined(train, test) if train else test
    for split in (train, test) if train else (test,):
        if _smaller_class(split) < (least := LEAST_OF_EACH // (2 if train else 1)):
            raise InputError(f"{split.name}: an audit needs {least} cases of each class.")
    texts = [d.text for a in idf.authors for d in a.documents] if idf else examples.openings()
    outside = Outside(texts)

    stage = between(progress, 0, 0.4)
    measured = Measured(test, outside, stage)
    splits = [train] if train else list(_halves(test))
    stage = between(progress, 0.4, 0.8)
    fitting, scoring, *_ = [*(Measured(split, outside, stage) for split in splits), measured]
    progress(0.8, "Looking for overlap")
    return [
        model_biases.corpus_relative_features(measured),
        model_biases.feature_scaling(fitting, scoring),
        typography.heterogeneity(whole),
        reuse.homogeneity(whole),
        overlap.overlap(whole, train, test, language),
        model_biases.conflation(fitting, scoring),
    ]


def record(finding: Finding) -> dict[str, object]:
    return {name: getattr(finding, name) for name in ("bias", "flagged", "figure", "summary")}


def _smaller_class(corpus: Corpus) -> int:
    return min(same := sum(corpus.same_author), len(corpus.cases) - same)


def _joined(train: Corpus, test: Corpus) -> Corpus:
    return Corpus(test.name, [*train.cases, *test.cases], [*train.same_author, *test.same_author])


def _halves(corpus: Corpus) -> Iterator[Corpus]:
    """Stand-ins for the splits of a corpus that has none."""
    classes = [[at for at, same in enumerate(corpus.same_author) if same == y] for y in (0, 1)]
    halves: Sequence[list[int]] = (
        [at for of_class in classes for at in of_class[: len(of_class) // 2]],
        [at for of_class in classes for at in of_class[len(of_class) // 2 :]],
    )
    return map(corpus.subset, halves)
