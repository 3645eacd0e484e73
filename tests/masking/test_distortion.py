import pytest

from posnoise_core.errors import InputError
from posnoise_core.masking.distortion import MAX_K, distort
from posnoise_core.masking.maskings import Masking
from tests.english import ENGLISH

TEXT = "THE B2B café isn't well-known to_me:\n3.50, 007!"


def test_single_and_multiple_asterisks():
    assert distort(TEXT, ENGLISH).text == "THE * * *'* well-* *:\n#.#, #!"
    assert (
        distort(TEXT, ENGLISH, keep_length=True).text
        == "THE *** **** ***'* well-***** *****:\n#.##, ###!"
    )


@pytest.mark.parametrize("k", [1, 170, MAX_K])
def test_exactly_k_words_are_kept(k):
    tokens = distort(" ".join(ENGLISH.ranks), ENGLISH, k).tokens
    assert [token.kept for token in tokens] == [True] * k + [False] * (MAX_K - k)


@pytest.mark.parametrize("k", [0, -1, MAX_K + 1])
def test_k_outside_the_range_is_refused(k):
    with pytest.raises(InputError, match="from 1 to 10,000"):
        Masking("dv-sa", k)


@pytest.mark.data
def test_ranks_follow_the_published_counts(data):
    rows = [line.split("\t") for line in (data / "bnc/top5000.tsv").read_text().splitlines()]
    counts = {word: int(count) for word, count in rows if word.isalpha()}
    ours = [counts[word] for word in ENGLISH.ranks if word in counts]
    assert ours == sorted(counts.values(), reverse=True)
