"""German, French and Spanish on test authors: the words that the masking keeps, though unlisted."""

from collections import Counter

from posnoise_core.languages import all_languages
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.tagging.tagger import Tagger
from tools import data

_RESIDUAL_WORDS = 15

if __name__ == "__main__":
    for language in all_languages()[1:]:
        corpora = (data.corpus(genre, "test") for genre in data.genres_of(language))
        tagger = Tagger(language)
        unlisted = Counter(
            text[token.start : token.end].lower()
            for text in {case.questioned.text for corpus in corpora for case in corpus.cases}
            for token in posnoise(tagger(text)).tokens
            if token.reason in (Reason.WORD_CLASS, Reason.INTERJECTION)
        )
        print(f"{language.name}:", *(word for word, _ in unlisted.most_common(_RESIDUAL_WORDS)))
