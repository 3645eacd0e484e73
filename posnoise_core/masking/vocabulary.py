"""What the frequency list alone can tell of a text: its language, and its names."""

import re

from posnoise_core.documents.overlap import plain_words
from posnoise_core.languages import Language, all_languages, detection

# Below heavily abbreviated messages, and above other languages and tables.
_LEAST_SHARE_BY_RANK = {100: 0.12, 10_000: 0.4}
# Of what stands between spaces: pieces of code, and items of a list.
_MOST_SHARE_BY_PATTERN = {
    re.compile(r"\w[(\[_]\S|\w\.\w+\(|^[-+=!<>]?=$|^[{}]|\);$"): 0.2,
    re.compile("[,;]$"): 0.6,
}
_CHARACTERS_TO_JUDGE = 400


def foreign_notice(name: str, text: str, language: Language) -> str:
    opening = f"{name}: this does not read as {language.name} prose"
    if (code := detection.code_of(text)) in (None, language.code):
        return f"{opening}. Take out other languages, tables and code."
    assert code
    is_ours = any(one.code == code for one in all_languages())
    remedy = "All texts must be in one language." if is_ours else detection.supported()
    return f"{opening}, but seems to be {detection.name_of(code)}. {remedy}"


def is_foreign(text: str, language: Language) -> bool:
    """Tell whether this is another language, or no running text. A short text passes."""
    if len(text) < _CHARACTERS_TO_JUDGE:
        return False
    chunks, ranks = text[:20_000].split(), language.ranks
    for pattern, most in _MOST_SHARE_BY_PATTERN.items():
        if sum(map(bool, map(pattern.search, chunks))) > most * len(chunks):
            return True
    word_ranks = [ranks.get(word) for word in plain_words(text)]
    # The commonest words of one Romance language are much like those of another.
    return detection.code_of(text) not in (None, language.code) or any(
        sum(rank is not None and rank <= top for rank in word_ranks) <= least * len(word_ranks)
        for top, least in _LEAST_SHARE_BY_RANK.items()
    )


def names_in(text: str, language: Language) -> set[str]:
    """Return the capitalised words that are not common. This misses some names."""
    ranks = language.ranks
    return {word for word in re.findall(r"\b[A-Z][A-Za-z]{2,}", text) if word.lower() not in ranks}


def rare_strings_in(text: str) -> set[str]:
    """Return addresses, codes and long numbers, which no author's vocabulary explains."""
    strings = (chunk.strip(".,;:!?()[]<>\"'“”") for chunk in text.split())
    return {s for s in strings if 5 <= len(s) <= 200 and re.search(r"[\d@/\\_]", s)}
