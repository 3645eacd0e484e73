"""Find the forms that one side uses. Names and a subject's terms are none."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from statistics import mode
from typing import NamedTuple

from posnoise_core.analysis.markers import misspellings
from posnoise_core.analysis.markers.forms import (
    PHRASE_WORDS,
    WORD,
    Form,
    FormKind,
    Prose,
    Variants,
)
from posnoise_core.analysis.markers.listed import listed_variants
from posnoise_core.languages import Language
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.posnoise import SYMBOLS
from posnoise_core.methods.built_in import Scorer, rare_trigrams
from posnoise_core.methods.tokens import Tokens

_ENDS = r"(?=[\s.,!?]|$)"
# Each is a context before, the emoticon, and a context after. "(see above):" has none.
_EMOTICONS = (
    (r"(?<![:;=(\d])", r"[:;=]'?-?(?:\)+|\(+|[DPpO])", _ENDS),
    (r"(?<![:;=)])", r"\(-?[:;=]", _ENDS),
    (r"(?<!\S)", r"\)-?[:=]|[:=]-?[/|*S3]|[xX]D+|<3+|T[_.]T|[oO]_[oO]", _ENDS),
    (r"(?<![\^<>-])", r"\^[_.]*\^|-[_.]+-|>[_.]*<", r"(?![\^<>\w-])"),
    ("", "[\U0001f300-\U0001faff\u2639\u263a\u2764](?<![\U0001f3fb-\U0001f3ff])", ""),
)
_LAUGH, _DRAWL = re.compile(r"([hj])[aei](?:\1[aei])+\1?"), re.compile(r"([a-z])\1{2,}")
_INTERJECTIONS = {"UH", "ITJ", "INTJ"}
_ROMAN, _NAME = re.compile("[ivxlcm]+|w+"), SYMBOLS[Reason.PROPER_NOUN]
# A letter or two, such as "r", is more often a variable than a word, unless the text is informal.
_LONGEST_AMBIGUOUS, _LEAST_INFORMAL_FORMS = 2, 2


class _Role(Enum):
    TOPIC_WORD = auto()
    SMALL_WORD = auto()
    INTERJECTION = auto()


class Side(NamedTuple):
    prose: Prose
    tokens: Tokens
    first_number: int = 0
    """The `text_number` that its first document has in the tokens."""


class Phrase(NamedTuple):
    form: Form
    place: int
    """Of its first use, in tokens."""


def variants_used(side: Side, language: Language) -> list[Variants]:
    """Return each set of variants of which this side uses a marker."""
    prose, words = side.prose, dict(_ordinary_words(side))

    def is_used(form: Form) -> bool:
        is_word = form.needle.isalpha() and form.kind != FormKind.VARIANT
        return form.is_marker and (form.needle in words or not is_word) and bool(prose.count(form))

    used = {ways: list(filter(is_used, ways)) for ways in listed_variants(language)}
    informal = {f.name for own in used.values() for f in own if f.kind == FormKind.INFORMAL}
    is_informal = sum(len(name) > _LONGEST_AMBIGUOUS for name in informal) >= _LEAST_INFORMAL_FORMS
    found = [
        ways
        for ways, own in used.items()
        if any(is_informal or not _is_ambiguous(form, words) for form in own)
    ]
    taken = {use.lower() for ways in used for f in ways if not f.needle for use in prose.uses(f)}
    taken |= {form.needle for ways in used for form in ways}
    unlisted = (_unlisted(w, role, language) for w, role in words.items() if w not in taken)
    return [
        *found,
        *(ways for ways in unlisted if ways and prose.count(ways[0])),
        *_emoticons(prose),
    ]


def rare_phrases(side: Side, scorer: Scorer) -> list[Phrase]:
    """Return the runs of small words that under one in a hundred of the model's writers use."""
    rows, phrases = side.tokens.rows, dict[str, Phrase]()
    is_word = [
        bool(k and t[0] == " " and t[1:].isalpha()) for k, t in rows[["kept", "typed"]].tolist()
    ]
    for at in rare_trigrams(side.tokens, scorer).tolist():
        if all(is_word[at : at + PHRASE_WORDS]):
            words = "".join(rows["typed"][at : at + PHRASE_WORDS]).strip().lower()
            phrases.setdefault(words, Phrase(Form.of_words(words, FormKind.PHRASE), at))
    return list(phrases.values())


def _is_ambiguous(form: Form, words: dict[str, _Role]) -> bool:
    is_short = form.needle.isalpha() and len(form.needle) <= _LONGEST_AMBIGUOUS
    return form.kind == FormKind.INFORMAL and is_short and words[form.needle] == _Role.TOPIC_WORD


def _ordinary_words(side: Side) -> Iterator[tuple[str, _Role]]:
    """Yield each word in lower case that is no name, with what most of its uses are."""
    rows, uses, names = side.tokens.rows, dict[str, list[_Role]](), set[str]()
    for number, document in enumerate(side.prose.documents, start=side.first_number):
        own = rows[rows["text_number"] == number][["start", "end", "kept", "typed", "fine_tag"]]
        by_start = {start: rest for start, *rest in own.tolist()}
        for match in WORD.finditer(document.text):
            word, (end, kept, typed, tag) = match[0], by_start.get(match.start(), (0, 0, "", ""))
            if not word.islower() and typed.strip() == _NAME:
                names.add(word.lower())
            elif word.islower() or word.istitle() or kept:
                role = _Role.INTERJECTION if tag in _INTERJECTIONS else _Role.SMALL_WORD
                is_whole = kept and end == match.end()
                uses.setdefault(word.lower(), []).append(role if is_whole else _Role.TOPIC_WORD)
    for word, roles in uses.items():
        if word not in names or set(roles) != {_Role.TOPIC_WORD}:
            yield word, mode(roles)


def _unlisted(word: str, role: _Role, language: Language) -> Variants:
    if not word.isalpha() or _ROMAN.fullmatch(word):
        return ()
    plain = {_DRAWL.sub(letters, word) for letters in (r"\1", r"\1\1")} - {word}
    is_expressive = _LAUGH.fullmatch(word) or any(one in language.ranks for one in plain)
    if not is_expressive and (meant := misspellings.correction(word, language)):
        usual = Form.of_words(meant, FormKind.VARIANT, is_marker=False)
        return Form.of_words(word, FormKind.MISSPELLING), usual
    if is_expressive or (role == _Role.INTERJECTION and not misspellings.is_known(word, language)):
        return (Form.of_words(word, FormKind.INFORMAL),)
    return ()


def _emoticons(prose: Prose) -> Iterator[Variants]:
    for before, body, after in _EMOTICONS:
        any_one = Form("", FormKind.EMOTICON, f"(?-i:{before}(?:{body}){after})")
        for face in dict.fromkeys(prose.uses(any_one)):
            pattern = f"(?-i:{before}{re.escape(face)}{after})"
            yield (Form(face, FormKind.EMOTICON, pattern, face.lower()),)
