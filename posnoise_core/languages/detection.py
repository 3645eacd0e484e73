"""Which language some texts are in."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import cache
from itertools import islice
from typing import Any

from posnoise_core.errors import InputError
from posnoise_core.languages import Language, all_languages, default_language

_SAMPLE_CHARACTERS, _SHORT_CHARACTERS, _TEXTS_ASKED, _LEAST_WORDS = 3000, 400, 25, 4
_LEAST_CONFIDENCE, _LEAST_CONFIDENCE_IF_SHORT = 0.6, 0.4
# A text with these shares of the default language's words needs no identifier, which loads slowly.
_PLAIN_COMMONEST, _PLAIN_RANKED = 0.3, 0.7


def code_of(text: str) -> str | None:
    """Return py3langid's code, or None if unsure. A short text gets only a supported one."""
    middle = max(0, (len(text) - _SAMPLE_CHARACTERS) // 3)  # past a title page, before references
    sample, default = text[middle : middle + _SAMPLE_CHARACTERS], default_language()
    if len(words := re.findall(r"[^\W\d_]+", sample.lower())) < _LEAST_WORDS:
        return None

    def share(among: Container[str]) -> float:
        return sum(word in among for word in words) / len(words)

    usual = share(default.ranks)
    if usual >= _PLAIN_RANKED and share(default.commonest_words) >= _PLAIN_COMMONEST:
        return default.code
    code, confidence = _identifier().classify(sample)
    if len(text) >= _SHORT_CHARACTERS:
        return code if confidence >= _LEAST_CONFIDENCE and code != "zxx" else None
    language = _by_code().get(code)
    is_sure = (
        language and confidence >= _LEAST_CONFIDENCE_IF_SHORT and share(language.ranks) > usual
    )
    return code if is_sure else None


def detected(texts: Iterable[str], otherwise: Language | None = None) -> Language:
    """Return the commonest supported language among the first few texts."""
    return _commonest_of_ours(_codes(texts)) or otherwise or default_language()


def detected_or_refused(name: str, texts: Iterable[str]) -> Language:
    """Return the texts' language. Raise InputError if most are in an unsupported one."""
    codes = _codes(texts)
    for code, count in codes.most_common(1):
        if code and code not in _by_code() and 2 * count > codes.total():
            raise InputError(f"{name}: seems to be in {name_of(code)}. {supported()}")
    return _commonest_of_ours(codes) or default_language()


def _codes(texts: Iterable[str]) -> Counter[str | None]:
    return Counter(map(code_of, islice(texts, _TEXTS_ASKED)))


def _commonest_of_ours(codes: Counter[str | None]) -> Language | None:
    ours = _by_code()
    return next((ours[code] for code, _ in codes.most_common() if code and code in ours), None)


def chosen(code: str) -> Language:
    if code not in _by_code():
        raise InputError(f"There is no language {code!r}. Choose from {', '.join(_by_code())}.")
    return _by_code()[code]


def supported() -> str:
    *others, last = sorted(language.name for language in all_languages())
    return f"The workbench reads only {', '.join(others)} and {last}."


def name_of(code: str) -> str:
    if code in _by_code():
        return _by_code()[code].name
    from spacy.util import get_lang_class

    try:
        return get_lang_class(code).__name__
    except ImportError:
        return f"the language with the ISO 639 code “{code}”"


@cache
def _by_code() -> dict[str, Language]:
    return {language.code: language for language in all_languages()}


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def set_or_detected(code: str | None, texts: Iterable[str], name: str = "") -> Language:
    """Return the chosen or detected language. Given a `name`, refuse an unsupported one."""
    if code:
        return chosen(code)
    return detected_or_refused(name, texts) if name else detected(texts)
