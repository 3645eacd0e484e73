"""What holds for every method, the built-in one too."""

import json
import pickle
from dataclasses import asdict, dataclass, replace
from statistics import fmean

import pytest

from posnoise_core.calibration import published_fits
from posnoise_core.corpora import examples
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.corpora.pairing import pair_authors
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Document
from posnoise_core.errors import CannotAssessError, InputError
from posnoise_core.evaluation import planning, scoring
from posnoise_core.evaluation.experiment import Experiment
from posnoise_core.masking.maskings import POSNOISE
from posnoise_core.methods.contract import Method, Score
from posnoise_core.methods.masked_case import Example, MaskedCase
from posnoise_core.methods.masker import Masker
from posnoise_core.methods.registry import METHODS
from posnoise_core.progress import silent
from tests.english import ENGLISH

every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


def ready(method):
    return published_fits.ready(method, POSNOISE, ENGLISH)


def scored(method, examples):
    (answers,) = scoring.score([example.case for example in examples], [ready(method)], [None], 1)
    return scoring.median_run(answers, [example.same_author for example in examples])


@pytest.fixture(scope="module")
def corpus():
    """Each stranger is from another period, so that the differences are plain."""
    authors = examples.presidents()
    return pair_authors("", [authors[at] for early in range(2, 7) for at in (early, early + 28)])


@pytest.fixture(scope="module")
def labelled(tagger, corpus):
    population = Population("", examples.presidents()[::2])
    return lambda: Masker(POSNOISE, tagger, with_tags=True).examples(corpus, population)


@pytest.fixture(scope="module")
def batch(labelled):
    return labelled()


@every_method
def test_a_stranger_scores_lower_and_a_batch_changes_nothing(method, labelled, batch):
    scores, reasons = scored(method, batch)
    assert not reasons
    assert 0 <= min(scores) <= max(scores) <= 1
    assert fmean(scores[::2]) > fmean(scores[1::2])
    fresh = labelled()
    for at in (5, 0):
        case = replace(fresh[at].case, known_texts=fresh[at].case.known_texts[::-1])
        assert ready(method).score(case).value == scores[at]


@every_method
def test_a_texts_profile_is_made_once(method, labelled, monkeypatch):
    profiled, profile = [], method.profile
    counting = staticmethod(lambda passage: profiled.append(passage.text) or profile(passage))
    monkeypatch.setattr(method, "profile", counting)
    one, other = (example.case for example in labelled()[:3:2])
    for case in (one, other, replace(one, known_texts=(other.known,))):
        ready(method).score(case)
    assert profiled.count(one.questioned.text) == profiled.count(other.known.text) == 1


@every_method
def test_only_random_methods_heed_the_seed(method, batch):
    first, again, other = (ready(method).score(batch[1].case, seed) for seed in (1, 1, 2))
    assert first == again
    assert (first != other) == method.is_random


@every_method
def test_a_method_and_a_case_can_be_sent_to_a_worker(method, labelled):
    task = ready(method), labelled()[0].case
    sent, case = pickle.loads(pickle.dumps(task))
    assert sent.fingerprint == task[0].fingerprint
    assert sent.score(case).value == task[0].score(task[1]).value


@every_method
@pytest.mark.parametrize("side", ["questioned", "known"])
def test_too_little_text_gives_a_reason(method, case, side):
    short = case.known.cut(0, 20)
    change = {"questioned": short} if side == "questioned" else {"known_texts": (short,)}
    with pytest.raises(CannotAssessError, match=f"Too little {side} text: 20 words"):
        ready(method).score(replace(case, **change))


@every_method
@pytest.mark.parametrize("word", ["zebra", ".", "é"])
def test_degenerate_text_gives_a_reason_or_a_score(method, tagger, case, word):
    text = Document("", " ".join([word] * 250))
    odd = Masker(POSNOISE, tagger, with_tags=True).case(Case(text, (text,))).questioned
    for one in (replace(case, questioned=odd), MaskedCase(odd, (odd,), case.impostors)):
        (score,), reasons = scored(method, [Example(one, True)])
        assert score == 0.5 if reasons else 0 <= score <= 1


@pytest.mark.parametrize("method", [m for m in METHODS.values() if m.needs_population])
def test_too_few_impostors_give_a_reason(method, case):
    with pytest.raises(CannotAssessError, match="Too few reference authors: 2"):
        ready(method).score(replace(case, impostors=case.impostors[:2]))


@pytest.mark.parametrize("method", [m for m in METHODS.values() if m.needs_training])
def test_a_fit_repeats_and_survives_json(method, batch):
    (fitted, _), (again, _) = (method.fit(batch[:6], silent) for _ in range(2))
    assert fitted.fingerprint == again.fingerprint != ready(method).fingerprint
    restored = method(**json.loads(json.dumps(asdict(fitted))))
    assert restored.score(batch[9].case).value == fitted.score(batch[9].case).value
    with pytest.raises(InputError, match="2 same-author and 2 different-author training cases"):
        method.fit(batch[:4], silent)


@dataclass(frozen=True)
class SentenceLength(Method[float]):
    name, label, idea = "sentence-length", "Sentence length", "One author, one length."

    @staticmethod
    def profile(passage):
        return len(passage.words) / len(passage.sentences)

    def compare(self, profiles, seed):
        return Score(min(profiles[:2]) / max(profiles[:2]))


def test_a_new_method_needs_no_other_file(tagger, corpus):
    benchmark = Benchmark(corpus)
    cells, left_out = planning.plan(benchmark, [SentenceLength], [POSNOISE], ENGLISH)
    (result,) = Experiment(benchmark, tagger).run(cells)
    assert (left_out, result.cllr) == ([], None)
    assert result.measures["auc"] > 0.7
