"""The times from which the Benchmark page estimates a run: `evaluation/duration.py`."""

import time

from posnoise_core.calibration import published_fits
from posnoise_core.corpora import examples, loading
from posnoise_core.evaluation import scoring
from posnoise_core.masking.maskings import POSNOISE
from posnoise_core.methods.masker import Masker
from posnoise_core.methods.registry import METHODS
from tools import data

if __name__ == "__main__":
    test, train, _ = loading.from_authors("", examples.presidents())
    population = data.population("articles")
    assert train
    for name, method in METHODS.items():
        masker = Masker(POSNOISE, data.tagger, with_tags=method.reads_tags)
        lessons, cases = masker.examples(train, population), masker.cases(test.cases, population)
        ready = published_fits.ready(method, POSNOISE, data.ENGLISH)
        start = time.process_time()
        scoring.learn((method if method.needs_training else ready, lessons))
        middle = time.process_time()
        scoring.score(cases, [ready], [None], 1)
        each = (middle - start) / len(lessons), (time.process_time() - middle) / len(cases)
        print(f'    "{name}": {tuple(max(1, round(1000 * seconds)) for seconds in each)},')
