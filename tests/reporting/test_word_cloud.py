from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st

from posnoise_core.reporting import word_cloud


def words_in(files):
    return [text.text for text in ElementTree.fromstring(files["svg"]).findall("{*}text")]


def test_the_commonest_word_leads_and_markup_stays_text():
    files = word_cloud.draw([("oil", 9), ("<b>&", 3), ("x" * 300, 1)], "#000000")
    assert words_in(files) == ["oil", "<b>&", "x" * 24 + "…"]
    assert files["png"].startswith(b"\x89PNG")


@settings(max_examples=10)
@example({"\r": 1, "a\nb": 1})
@example({"W" * 24: 1})
@given(
    st.dictionaries(st.text(min_size=1, max_size=40), st.integers(1, 500), min_size=1, max_size=30)
)
def test_any_words_give_a_cloud(counts):
    assert 0 < len(words_in(word_cloud.draw(list(counts.items()), "#000000"))) <= len(counts)
