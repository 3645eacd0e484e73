"""Which methods can run under which maskings, given the corpora at hand."""

from collections.abc import Sequence
from typing import NamedTuple

from posnoise_core.calibration import shipped
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.errors import MissingCorpusError
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.registry import Method

Cell = tuple[Method, Masking]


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
