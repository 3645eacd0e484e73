"""An experiment's files: its tables as CSV, and a PAN answer file for each result."""

from collections.abc import Sequence

from posnoise_core.corpora.answers import answer_file
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.evaluation import tables
from posnoise_core.evaluation.experiment import Result
from posnoise_core.evaluation.topics import Leak
from posnoise_core.outputs import to_csv

FILE_PATTERNS = (
    "results.csv",
    "cllr.csv",
    "paired.csv",
    "table*.csv",
    "figure*.csv",
    "answers/*/answers.*",
)


def experiment_files(
    benchmark: Benchmark, results: Sequence[Result], leaks: Sequence[Leak]
) -> dict[str, bytes]:
    """Return the contents of an experiment's result files, by relative path."""
    files = {"results.csv": to_csv(tables.all_measures(results))}
    for table in tables.paper_tables(benchmark, results, leaks):
        files[table.file_name] = to_csv(table.frame)
    if len(results) > 1:
        files["paired.csv"] = to_csv(tables.tidied(tables.paired_tests(results, benchmark.test)))
    names = [case.name for case in benchmark.test.cases]
    for result in results:
        scores = dict(zip(names, result.scores, strict=True))
        folder = f"answers/{result.method.name}.{result.masking.file_label}"
        files[f"{folder}/answers.txt"] = answer_file(scores, json_lines=False)
        files[f"{folder}/answers.jsonl"] = answer_file(scores, json_lines=True)
    return files
