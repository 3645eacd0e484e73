"""An experiment's results as the POSNoise paper's tables. They may span several corpora."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

import pandas as pd

from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.evaluation.experiment import Result
from posnoise_core.evaluation.paired import all_pairs, paired_test
from posnoise_core.evaluation.topics import CONTROL, Leak
from posnoise_core.masking.maskings import POSNOISE, Masking

_MEASURE_TITLES = {
    "accuracy": "Accuracy",
    "auc": "AUC",
    "c_at_1": "c@1",
    "f1": "F1",
    "f05u": "F0.5u",
    "brier": "Brier",
    "final": "Final",
    "overall": "Overall",
}


def record(result: Result) -> dict[str, object]:
    return {
        "method": result.method.name,
        "masking": result.masking.name,
        "k": result.masking.k if result.masking.is_distortion else None,
        **result.measures,
        "cllr": result.cllr,
        "intervals": result.intervals,
        "cases": len(result.scores),
        "not_assessed": len(result.reasons),
        "settings": result.settings,
    }


def all_measures(results: Sequence[Result]) -> pd.DataFrame:
    rows = []
    for result in results:
        row = {key: value for key, value in record(result).items() if not isinstance(value, dict)}
        for name, (low, high) in result.intervals.items():
            row |= {f"{name}_low": low, f"{name}_high": high}
        rows.append(row)
    return tidied(pd.DataFrame(rows).astype({"k": "Int64", "cllr": float}))


def readable_measures(results: Sequence[Result]) -> pd.DataFrame:
    """Return `all_measures` with the usual names, and each interval beside its figure."""

    def row(result: Result) -> dict[str, object]:
        measures = {
            title: "{:.3f} ({:.2f}–{:.2f})".format(result.measures[name], *result.intervals[name])
            for name, title in _MEASURE_TITLES.items()
        }
        names = {"Method": result.method.label, "Masking": result.masking.short_label}
        return {**names, **measures, "Cllr": result.cllr, "Not assessed": len(result.reasons)}

    return pd.DataFrame(map(row, results)).astype({"Cllr": float})


def corpus_statistics(benchmark: Benchmark) -> pd.DataFrame:
    """Return Table 3: the size of each split."""

    def row(split: str, corpus: Corpus) -> dict[str, object]:
        cases = corpus.cases
        return {
            "Split": split,
            "Cases": len(cases),
            "Same author": sum(corpus.same_author),
            "Known texts a case": fmean(len(case.known) for case in cases),
            "Questioned characters": round(fmean(len(case.questioned.text) for case in cases)),
            "Known characters": round(fmean(sum(len(d.text) for d in c.known) for c in cases)),
        }

    splits = (("Training", benchmark.train), ("Test", benchmark.test))
    return pd.DataFrame([row(split, corpus) for split, corpus in splits if corpus])


def comparison(results: Sequence[Result]) -> pd.DataFrame:
    """Return Table 7: a row for each method, with accuracy and AUC under each masking."""
    rows: dict[tuple[str, str], dict[str, object]] = {}
    for result in results:
        row = rows.setdefault((result.corpus, result.method.name), {"Method": result.method.label})
        row[f"{result.masking.short_label} accuracy"] = result.measures["accuracy"]
        row[f"{result.masking.short_label} AUC"] = result.measures["auc"]
    return pd.DataFrame(rows.values())


class Duel(NamedTuple):
    """POSNoise minus one TextDistortion setting, for one method on one corpus."""

    method: str
    accuracy: float
    auc: float


def duels(results: Sequence[Result]) -> dict[Masking, list[Duel]]:
    ours = {(r.corpus, r.method): r.measures for r in results if r.masking == POSNOISE}
    by_masking = defaultdict(list)
    for result in results:
        if result.masking.is_distortion and (own := ours.get((result.corpus, result.method))):
            gains = (own[name] - result.measures[name] for name in ("accuracy", "auc"))
            by_masking[result.masking].append(Duel(result.method.label, *gains))
    return by_masking


def wins(results: Sequence[Result]) -> list[str]:
    return [
        f"Against {masking.label}, POSNoise has the higher accuracy in "
        f"{sum(duel.accuracy > 0 for duel in pairs)} of {len(pairs)} comparisons "
        f"({sum(duel.accuracy == 0 for duel in pairs)} tied), and the higher AUC in "
        f"{sum(duel.auc > 0 for duel in pairs)}."
        for masking, pairs in duels(results).items()
    ]


def cllrs(results: Sequence[Result]) -> pd.DataFrame:
    rows: dict[str, dict[str, object]] = {}
    for result in (one for one in results if one.cllr is not None):
        row = rows.setdefault(result.method.name, {"Method": result.method.label})
        row[result.masking.short_label] = result.cllr
    return pd.DataFrame(rows.values())


def paired_tests(results: Sequence[Result], test: Corpus) -> pd.DataFrame:
    return pd.DataFrame(all_pairs([(r.label, r.scores) for r in results], test.same_author))


def duel_in_words(results: Sequence[Result], test: Corpus) -> list[str]:
    """Describe the paired test, if there are exactly two results."""
    if len(results) != 2:
        return []
    first, second = results
    tested = paired_test(first.scores, second.scores, test.same_author)
    return tested.in_words(first.label, second.label)


def improvements(results: Sequence[Result]) -> pd.DataFrame:
    """Return Table 6: POSNoise's gain in accuracy points, averaged over the corpora."""
    gains: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for masking, pairs in duels(results).items():
        for duel in pairs:
            gains[duel.method][f"Gain over {masking.short_label}"].append(100 * duel.accuracy)
    return pd.DataFrame(
        {"Method": method} | {column: fmean(values) for column, values in columns.items()}
        for method, columns in gains.items()
    )


def chosen_settings(results: Sequence[Result]) -> pd.DataFrame:
    """Return Table 9: the settings that training chose."""
    return pd.DataFrame(
        {
            "Method": result.method.label,
            "Masking": result.masking.short_label,
            "Settings": ", ".join(f"{name} = {value}" for name, value in result.settings.items()),
        }
        for result in results
        if result.settings
    )


def trade_off(results: Sequence[Result], leaks: Sequence[Leak]) -> pd.DataFrame:
    """Return Figure 2's data, from the methods that ran under every masking."""
    maskings = {result.masking for result in results}
    ran = {(result.method, result.masking) for result in results}
    accuracies = defaultdict(list)
    for result in results:
        if all((result.method, masking) in ran for masking in maskings):
            accuracies[result.masking].append(result.measures["accuracy"])
    return pd.DataFrame(
        {
            "Masking": masking.short_label if masking else CONTROL,
            "Topic accuracy": accuracy,
            "Median verification accuracy": median(accuracies[masking])
            if masking and accuracies[masking]
            else None,
        }
        for masking, accuracy in leaks
    )


class Table(NamedTuple):
    file_name: str
    title: str
    frame: pd.DataFrame


def paper_tables(
    benchmark: Benchmark, results: Sequence[Result], leaks: Sequence[Leak]
) -> list[Table]:
    """Return those of the paper's tables that are not empty."""
    tables = [
        Table("table7.csv", "Accuracy and AUC (Table 7)", comparison(results)),
        Table("table6.csv", "POSNoise's gain in accuracy points (Table 6)", improvements(results)),
        Table("cllr.csv", "Cllr after calibration (0 is perfect, 1 is useless)", cllrs(results)),
        Table("table3.csv", "The corpus (Table 3)", corpus_statistics(benchmark)),
        Table("table9.csv", "Chosen settings (Table 9)", chosen_settings(results)),
        Table("figure2.csv", "Topic against style (Figure 2)", trade_off(results, leaks)),
    ]
    return [t._replace(frame=tidied(t.frame)) for t in tables if not t.frame.empty]


def tidied(frame: pd.DataFrame, digits: int = 6) -> pd.DataFrame:
    """Round away floating-point noise. Adding zero turns -0.0 into 0.0."""
    return frame.assign(**{c: frame[c].round(digits) + 0.0 for c in frame.select_dtypes(float)})


def notices(results: Sequence[Result]) -> list[str]:
    """Return notices of unassessed or annotated cases, merged where maskings fared alike."""
    maskings = defaultdict(list)
    for result in results:
        for remarks, what in (
            (result.reasons, "were not assessed, and score 0.5"),
            (result.notes, "have a note"),
        ):
            if remarks:
                told = f"{len(remarks)} of {len(result.scores)} cases {what}. First: {remarks[0]}"
                maskings[result.method.label, told].append(result.masking.short_label)
    return [f"{method} ({', '.join(own)}): {told}" for (method, told), own in maskings.items()]
