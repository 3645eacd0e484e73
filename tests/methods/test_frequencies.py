"""ProfileAV, SPATIUM, BAFF and Impostors, against their formulas written out plainly."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import distance
from scipy.stats import entropy

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Profiles
from posnoise_core.methods.masked_case import Impostor, MaskedCase
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.published import baff, profile_av
from posnoise_core.methods.published.impostors import Impostors
from posnoise_core.methods.published.spatium import Spatium


def grams(text, n):
    return Counter("".join(gram) for gram in zip(*(text[i:] for i in range(n)), strict=False))


@pytest.mark.parametrize(
    ("n", "size_u", "size_k"), [(3, 100, 300), (4, 1000, 500), (5, 20_000, 9000)]
)
def test_profile_distances(case, n, size_u, size_k):
    def top(text, size):
        counts = grams(text, n)
        kept = sorted(counts, key=lambda gram: (-counts[gram], gram))[:size]
        return {gram: counts[gram] / counts.total() for gram in kept}

    def e(gram):
        fk, fu = k.get(gram, 0), u.get(gram, 0)
        return (2 * (fk - fu) / (fk + fu)) ** 2

    u, k = top(case.questioned.text, size_u), top(case.known.text, size_k)
    expected = [
        sum(map(e, u | k)) / (4 * (len(u) + len(k))),
        sum(map(e, u)) / (4 * len(u)),
        1 - len(u.keys() & k.keys()) / min(len(u), len(k)),
    ]
    assert profile_av.distances(profile_av.ProfileAv.profiles(case), n, [7, size_u], [size_k, 7])[
        :, 1, 0
    ] == pytest.approx(expected)
    assert profile_av.ProfileAv(n, "d1", size_u, size_k, [0, 1, 2]).score(
        case
    ).value == pytest.approx(1 - expected[1] / 2)


def mixed(the, of):
    """100 words: the given two, and others that occur once."""
    return Passage(" ".join(["the"] * the + ["of"] * of + [f"w{n}" for n in range(100 - the - of)]))


@pytest.mark.parametrize(("nearest", "score"), [(15, 0.25), (20, 0.5), (25, 0.75), (45, 1)])
def test_spatium_by_hand(nearest, score):
    # The candidate is 0.10 away. The nearest impostor is 0.05, 0.10, 0.15 or 0.35 away.
    others = tuple(Impostor("", mixed(the, 5)) for the in (nearest, 60, 70))
    case = MaskedCase(mixed(10, 5), (mixed(14, 11),), others)
    assert Spatium().score(case).value == pytest.approx(score)


def test_spatium_needs_a_repeated_word(case):
    with pytest.raises(CannotAssessError, match="commoner"):
        Spatium().score(replace(case, questioned=mixed(0, 0)))


def test_baff_measures():
    known, questioned = "It is a #. It was the # of a #.", "Is it the @ #, or was it not?"
    left, right = grams(known, 3), grams(questioned, 3)
    a, u = (np.array([side[gram] for gram in left | right]) for side in (left, right))
    p, q = a / a.sum(), u / u.sum()
    expected = [
        1 - distance.cosine(a, u),
        entropy(a + 1, u + 1),
        entropy(p, 0.99 * q + 0.01 * p),
        distance.jensenshannon(p, q) ** 2,
        distance.euclidean(p**0.5, q**0.5) / 2**0.5,
        math.log(9 / 5.5),
    ]
    assert baff.measures(
        Profiles(*(baff.Baff.profile(Passage(t)) for t in (questioned, known)), None)
    ) == pytest.approx(expected)


@pytest.mark.parametrize("name", baff.CLASSIFIERS)
def test_each_baff_classifier_learns_a_plain_rule(case, name):
    own = np.array(baff.measures(baff.Baff.profiles(case)))
    rows = np.random.default_rng(0).normal([own, own + 1] * 20, 0.05).tolist()
    assert baff.Baff(name, rows, [True, False] * 20).score(case).value > 0.8
    assert baff.Baff(name, rows, [False, True] * 20).score(case).value < 0.2


def test_impostors_by_hand():
    plain, fancy = (Passage(" ".join([words] * 30)) for words in ("it is a #", "whilst one Ø ©"))

    def rank(known, others):
        line_up = tuple(Impostor("", others) for _ in range(5))
        return Impostors.likeness(Impostors.profiles(MaskedCase(plain, (known,), line_up)), 0).value

    assert rank(plain, fancy) == 1
    assert rank(fancy, plain) == pytest.approx(1 / 31)
    assert rank(plain, plain) == pytest.approx(1 / 31)  # a tie counts against the candidate


def test_impostors_distance_is_min_max(case):
    short = replace(
        case,
        questioned=case.questioned.cut(0, 60),
        known_texts=(case.known.cut(0, 60),),
        impostors=tuple(Impostor(name, text.cut(0, 60)) for name, text in case.impostors[:5]),
    )
    u, k = (
        Counter({gram: count / found.total() for gram, count in found.items()})
        for found in (grams(short.questioned.text, 5), grams(short.known.text, 5))
    )
    expected = 1 - (u & k).total() / (u | k).total()
    assert Impostors.likeness(Impostors.profiles(short), 0).picture.candidate == pytest.approx(
        expected
    )
