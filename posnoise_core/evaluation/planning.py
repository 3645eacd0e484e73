"""Which methods can run under which maskings, given the corpora at hand."""

from collections.abc import Sequence
from typing import NamedTuple

from posnoise_core.calibration import published_fits
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.errors import InputError, MissingCorpusError
from posnoise_core.languages import Language
from posnoise_core.masking.maskings import POSNOISE, Masking
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.registry import OF_THE_POSNOISE_PAPER

Cell = tuple[MethodClass, Masking]


class Plan(NamedTuple):
    cells: list[Cell]
    left_out: list[InputError]
    """Why each other combination cannot run."""


def plan(
    benchmark: Benchmark,
    methods: Sequence[MethodClass],
    maskings: Sequence[Masking],
    language: Language,
) -> Plan:
    has = {"has_training": bool(benchmark.train), "has_population": bool(benchmark.population)}
    cells, left_out = [], {}
    for masking in dict.fromkeys(maskings):
        for method in dict.fromkeys(methods):
            try:
                published_fits.check_needs(method, masking, language, **has)
                cells.append((method, masking))
            except InputError as error:
                left_out[str(error)] = error
    return Plan(cells, list(left_out.values()))


def plan_strictly(
    benchmark: Benchmark,
    named: Sequence[MethodClass],
    maskings: Sequence[Masking],
    language: Language,
) -> Plan:
    """Return a plan in which every named method runs. With none named, some may be left out."""
    planned = plan(benchmark, named or OF_THE_POSNOISE_PAPER, maskings, language)
    for error in planned.left_out if named else ():
        if isinstance(error, MissingCorpusError) or POSNOISE not in maskings:
            raise error
    return planned
