import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.tagging.tagger import TaggedToken
from posnoise_core.masking.word_list import built_in_list, fold, parse_word_list
from tests.english import ENGLISH
from tools import make_bnc_ranks, make_verb_forms


def word_list(content):
    return parse_word_list(reading.from_text("list.txt", content))


def test_the_built_in_list_has_ten_categories_and_about_a_thousand_entries():
    entries = ENGLISH.listed_entries
    assert len(entries) == 10
    assert 900 < len(built_in_list(ENGLISH)) < 1200
    assert all(entry == fold(entry) for listed in entries.values() for entry in listed)


def test_verbs_have_their_right_tenses_only():
    assert all(
        form in built_in_list(ENGLISH) for form in ("went", "gotten", "left", "using", "shown")
    )
    assert not any(form in built_in_list(ENGLISH) for form in ("leaved", "woulded", "goed"))


def test_every_entry_is_kept_in_any_letter_case(tagger):
    entries = [entry for listed in ENGLISH.listed_entries.values() for entry in listed]
    for change_case in (str.lower, str.upper, str.title):
        masked = posnoise(tagger(" ; ".join(map(change_case, entries))))
        assert [masked.original(token) for token in masked.tokens if not token.kept] == []


@pytest.mark.downloads
@pytest.mark.filterwarnings("ignore:.*invalid escape sequence")  # in pattern's source
def test_the_shipped_verb_forms_are_what_the_tool_writes():
    assert json.loads(make_verb_forms.TARGET.read_text()) == make_verb_forms.verb_forms()


def test_the_shipped_ranks_are_what_the_tool_writes():
    assert list(ENGLISH.ranks) == make_bnc_ranks.ranked_words()


@pytest.mark.parametrize(
    "content",
    [
        "dog\nred door\ncan't\n",
        "\ufeffDOG \r\n\r\n  Red   Door\r\ncan’t",
        'dog;;\n"red door",\n;;\ncan\'t\t\n',
        "My list\n\ndog\ndog\nred door\ncan't\n",
    ],
)
def test_a_users_list_replaces_the_built_in_one(tagger, content):
    text = "The dog can't have a red door or a red car."
    assert posnoise(tagger(text), word_list(content)).text == "The dog can't Ø a red door or a @ #."


@pytest.mark.parametrize("content", ["a, an, the", "a\tarticle\nof\tpreposition", "the " * 40])
def test_a_table_or_run_on_list_is_refused(content):
    with pytest.raises(InputError, match=r"list\.txt: line 1 holds more than one entry"):
        word_list(content)


PHRASE = st.lists(st.sampled_from(["a", "b", "ab"]), min_size=1, max_size=4)


@given(st.lists(PHRASE, min_size=1, max_size=5), st.lists(st.sampled_from(["a", "b", "ab"])))
def test_matching_marks_what_a_scan_for_each_entry_marks(entries, words):
    expected = {
        start + offset
        for entry in entries
        for start in range(len(words))
        if words[start : start + len(entry)] == entry
        for offset in range(len(entry))
    }
    tokens = [TaggedToken(3 * at, 3 * at + len(word), "X") for at, word in enumerate(words)]
    found = word_list("\n".join(map(" ".join, entries))).match(words, tokens)
    assert {at for at, entry in enumerate(found) if entry} == expected
