"""A language is a value, read from its folder of data. Whatever depends on it is handed one."""

import hashlib
import json
import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

_FOLDER = Path(__file__).parent
_DEFAULT_CODE = "en"
_COMMON_RANK = 150


class TaggerModel(NamedTuple):
    name: str
    version: str
    package_sha256: str
    megabytes: int

    @property
    def label(self) -> str:
        return f"{self.name} {self.version}"


class Numerals(NamedTuple):
    """`numerals.toml` explains each."""

    number_words: frozenset[str]
    roman_lookalikes: frozenset[str]
    numbered_things: frozenset[str]


@dataclass(frozen=True)
class Language:
    """Each file of the folder is read when it is first needed."""

    folder: Path

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle only the code. A worker on another machine has its own copy of the folder."""
        return language_of, (self.code,)

    @property
    def code(self) -> str:
        return self.folder.name

    @property
    def name(self) -> str:
        return str(self._settings["name"])

    @property
    def tagger_model(self) -> TaggerModel:
        return TaggerModel(**self._settings["tagger"])

    @property
    def fitted_folder(self) -> Path:
        """Has the built-in model, and the shipped numbers of each published method."""
        return self.folder / "fitted"

    @property
    def fitted_on(self) -> str:
        return str(self._settings["fitted_on"])

    @cached_property
    def fingerprint(self) -> str:
        """Changes with any file of the folder, the fitted numbers too."""
        files = sorted(path for path in self.folder.rglob("*") if path.is_file())
        return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()

    @cached_property
    def contraction_endings(self) -> frozenset[str]:
        return frozenset(self._settings["contraction_endings"].split())

    @cached_property
    def listed_names(self) -> frozenset[str]:
        return frozenset(self._settings["listed_names"].split())

    @property
    def not_initials(self) -> list[str]:
        return str(self._settings["not_initials"]).split()

    @property
    def separators(self) -> str:
        """An optional setting, like all down to `numerals`. See `fr/language.toml`."""
        return str(self._settings.get("separators", ""))

    @cached_property
    def unspaced(self) -> frozenset[str]:
        return frozenset(self._settings.get("unspaced", ""))

    @property
    def keeps_unlisted(self) -> bool:
        return bool(self._settings.get("keeps_unlisted", True))

    def clitic_at(self, word: str, tag: str) -> int | None:
        """Return where the pronouns that are written onto this word begin, or None."""
        pattern, hosts = self._clitics
        match = pattern and (not hosts or tag in hosts) and pattern.fullmatch(word)
        return match.start(1) if match else None

    @property
    def has_clitics(self) -> bool:
        return "clitics" in self._settings

    @cached_property
    def _clitics(self) -> tuple[re.Pattern[str] | None, list[str]]:
        pattern = re.compile(self._settings["clitics"]) if self.has_clitics else None
        return pattern, self._settings.get("clitic_hosts", "").split()

    @cached_property
    def numerals(self) -> Numerals:
        lists = self._toml("numerals")
        return Numerals(**{name: frozenset(words.split()) for name, words in lists.items()})

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The commonest words in order. The first has rank 1."""
        words = (self.folder / "ranks.txt").read_text("utf-8").split()
        return {word: rank for rank, word in enumerate(words, start=1)}

    @cached_property
    def commonest_words(self) -> frozenset[str]:
        return frozenset(word for word, rank in self.ranks.items() if rank <= _COMMON_RANK)

    @cached_property
    def listed_entries(self) -> dict[str, list[str]]:
        """POSNoise's word list by category, with every tense of its verbs."""
        forms = json.loads((self.folder / "verb_forms.json").read_text("utf-8"))
        return {
            category: _entries(section.get("entries", ""))
            + [form for verb in _entries(section.get("verbs", "")) for form in forms[verb].split()]
            for category, section in self._toml("word_list").items()
        }

    @property
    def listed_verbs(self) -> list[str]:
        sections = self._toml("word_list").values()
        return [verb for section in sections for verb in _entries(section.get("verbs", ""))]

    @cached_property
    def form_names(self) -> dict[str, str]:
        """The tagger's fine tags in plain words."""
        return self._toml("forms")

    def name_of_form(self, fine_tag: str) -> str | None:
        """Return the name of a fine tag, whose features are separated by bars, or None."""
        names = [self.form_names.get(part) for part in fine_tag.split("|")]
        return " ".join(filter(None, names)) if all(names) else None

    @cached_property
    def cues(self) -> dict[str, list[str]]:
        """Lists of patterns by which apparatus is known, such as the headings of references."""
        own = self._toml("apparatus")
        if self.code == _DEFAULT_CODE:
            return own
        usual = default_language().cues
        return usual | own | {name: own[name] + usual[name] for name in own["with_english"]}

    @cached_property
    def marker_lists(self) -> dict[str, Any]:
        """Variant spellings, informal forms and usual slips. `en/markers.toml` explains each."""
        lists = self._toml("markers").items()
        return {name: _entries(one) if isinstance(one, str) else one for name, one in lists}

    @cached_property
    def _settings(self) -> dict[str, Any]:
        return self._toml("language")

    def _toml(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self.folder / f"{name}.toml").read_text("utf-8"))


@cache
def all_languages() -> tuple[Language, ...]:
    """Return all languages. The default one comes first, and so wins any tie."""
    folders = (path.parent for path in sorted(_FOLDER.glob("*/language.toml")))
    return tuple(map(Language, sorted(folders, key=lambda folder: folder.name != _DEFAULT_CODE)))


def language_of(code: str) -> Language:
    return {language.code: language for language in all_languages()}[code]


def default_language() -> Language:
    """Return the language that is assumed where a text's own is unclear."""
    return language_of(_DEFAULT_CODE)


def likeliest_language(text: str) -> Language:
    """Guess the language from common words, for readers that run before it is set."""
    words = text[:2000].lower().split()
    return max(all_languages(), key=lambda one: sum(w in one.commonest_words for w in words))


def _entries(listed: str) -> list[str]:
    return [" ".join(entry.split()) for entry in listed.split(",") if entry.strip()]
