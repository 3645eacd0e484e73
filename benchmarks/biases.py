"""The bias paper's Tables 1a, 1c and 1d."""

from benchmarks.markdown import print_table
from posnoise_core.corpora import building, examples, loading
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.loading import corpus_at
from posnoise_core.evaluation.audit import flawed
from posnoise_core.evaluation.audit.flawed import Measured, Outside
from posnoise_core.evaluation.metrics import measure_all
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.published.baff import CLASSIFIERS
from tools import data
from tools.data import ENGLISH


def _row(name: str, scores: Floats, split: Measured) -> list[object]:
    measures = measure_all(scores, split.same)
    return [name, measures["accuracy"], measures["auc"]]


if __name__ == "__main__":
    pan = corpus_at(data.data_folder() / "pan/pan15")
    outside = Outside(examples.openings())
    train, test = (Measured(loading.load_corpus(pan, s), outside) for s in ("train", "test"))
    rows = [
        _row(
            f"1a: {name}",
            flawed.baff_scores(train, test, corpus_idf=True, scaled=True, name=name),
            test,
        )
        for name in CLASSIFIERS
    ]
    rows += [
        _row(
            f"1c: {'corpus' if idf else 'outside'} IDF, {'scaled' if scaled else 'unscaled'}",
            flawed.baff_scores(train, test, corpus_idf=idf, scaled=scaled),
            test,
        )
        for idf in (True, False)
        for scaled in (True, False)
    ]
    built = building.build(
        "", data.population("fiction").authors, building.Recipe(), ENGLISH
    ).benchmark
    assert built.train
    cases, truth = (
        [*built.train.cases, *built.test.cases],
        [*built.train.same_author, *built.test.same_author],
    )
    novels = Measured(Corpus("", cases, truth), outside)
    for name, split in (("PAN 2015", test), ("Gutenberg", novels)):
        rows.append(_row(f"1d: {name}", flawed.probe(split, corpus_idf=True), split))
    print_table(["", "Accuracy", "AUC"], rows)
