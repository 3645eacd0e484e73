from itertools import combinations
from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st

from posnoise_core.reporting import word_cloud


@settings(max_examples=20)
@example({"\r": 1, "a\nb": 1})
@given(
    st.dictionaries(st.text(min_size=1, max_size=40), st.integers(1, 500), min_size=1, max_size=30)
)
def test_words_stay_inside_apart_and_text(counts):
    cloud = word_cloud.lay_out(list(counts.items()))
    assert [one.size for one in cloud] == sorted((one.size for one in cloud), reverse=True) != []
    assert all(one.width / 2 <= one.x <= word_cloud.WIDTH - one.width / 2 for one in cloud)
    for one, other in combinations(cloud, 2):
        assert (
            2 * abs(one.x - other.x) > one.width + other.width
            or 2 * abs(one.y - other.y) > one.size + other.size
        )
    assert len(ElementTree.fromstring(word_cloud.svg(cloud, "#000000"))) == len(cloud)
    assert word_cloud.png(cloud, "#000000").startswith(b"\x89PNG")
