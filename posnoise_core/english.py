"""Everything that is particular to English: the model, the word lists and the number words."""

import json
import tomllib
from functools import cache
from importlib.resources import files

MODEL = "en_core_web_lg"
MODEL_VERSION = "3.8.0"
MODEL_PACKAGE = f"spacy-model-{MODEL}"
MODEL_PACKAGE_SHA256 = "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5"
MODEL_MEGABYTES = 310

# Algorithm 1 keeps these whatever the list says.
CONTRACTION_ENDINGS = frozenset({"'m", "'d", "'s", "'t", "'ve", "'ll", "'re", "'ts", "'em", "n't"})

# spaCy reads these as initials, which would swallow the full stop of "So do I." and "Part V."
EXTRA_SPLITS = {f"{letter}.": [letter, "."] for letter in "IiVX"}

# Listed words that are often names when written like this, also where the tagger thinks not.
LISTED_NAMES = frozenset({"Will", "May", "US"})

_RULES = tomllib.loads((files(__package__) / "languages/en" / "numerals.toml").read_text("utf-8"))
NUMBER_WORDS = frozenset(_RULES["number_words"].split())
ROMAN_LOOKALIKES = frozenset(_RULES["roman_lookalikes"].split())
NUMBERED_THINGS = frozenset(_RULES["numbered_things"].split())


def word_list_source() -> dict[str, dict[str, str]]:
    return tomllib.loads(
        (files(__package__) / "languages/en" / "word_list.toml").read_text("utf-8")
    )


def split_entries(entries: str) -> list[str]:
    return [" ".join(entry.split()) for entry in entries.split(",") if entry.strip()]


def listed_entries() -> dict[str, list[str]]:
    """The built-in list by category, with every tense of its verbs."""
    forms = json.loads((files(__package__) / "languages/en" / "verb_forms.json").read_text("utf-8"))
    return {
        category: split_entries(section.get("entries", ""))
        + [form for verb in split_entries(section.get("verbs", "")) for form in forms[verb].split()]
        for category, section in word_list_source().items()
    }


@cache
def frequency_ranks() -> dict[str, int]:
    """The commonest words of the British National Corpus; "the" has rank 1."""
    words = (files(__package__) / "languages/en" / "bnc_ranks.txt").read_text("utf-8").split()
    return {word: rank for rank, word in enumerate(words, start=1)}


@cache
def form_names() -> dict[str, str]:
    return tomllib.loads((files(__package__) / "languages/en" / "forms.toml").read_text("utf-8"))


@cache
def apparatus_cues() -> dict[str, list[str]]:
    return tomllib.loads(
        (files(__package__) / "languages/en" / "apparatus.toml").read_text("utf-8")
    )
