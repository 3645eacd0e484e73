"""German, French and Spanish on test authors: the ratio, and what the masking leaves."""

from collections import Counter

import numpy as np

from benchmarks.figures import Figures, print_figures, with_mean
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.languages import Language, all_languages
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.workers import start_workers
from tools import data, training_data

_RESIDUAL_WORDS = 15


def measured(genre: str) -> tuple[list[Figures], list[int], Counter[str]]:
    """As it ships and with the genre left out. A case that cannot be assessed has a ratio of 1."""
    corpus, tagger = data.corpus(genre, "test"), Tagger(data.language_in(genre), texts_kept=None)
    figures, refused = [], []
    for model in (None, training_data.without(genre)):
        verdicts = list(map(Verifier(tagger, model=model).verify, corpus.cases))
        ratios = np.array([verdict.log10_lr for verdict in verdicts])
        figures.append(Figures.of(ratios, np.array(corpus.same_author)))
        refused.append(sum(not verdict.comparison for verdict in verdicts))
    texts = {verdict.prepared.prose.questioned.text for verdict in verdicts}
    unlisted = Counter(
        text[token.start : token.end].lower()
        for text in texts
        for token in posnoise(tagger(text)).tokens
        if token.reason in (Reason.WORD_CLASS, Reason.INTERJECTION)
    )
    return figures, refused, unlisted


def print_language(language: Language) -> None:
    genres = data.genres_of(language)
    with start_workers(-1) as workers:
        figures, refused, unlisted = zip(*workers.map(measured, genres), strict=True)
    for at, title in enumerate(("as it ships", "genre left out")):
        rows = {genre: own[at] for genre, own in zip(language.kinds, figures, strict=True)}
        print_figures(f"{language.name}, {title}", with_mean(rows))
        print("Not assessed:", *(own[at] for own in refused))
    commonest = sum(unlisted, Counter[str]()).most_common(_RESIDUAL_WORDS)
    print("Kept, but not listed:", ", ".join(word for word, _ in commonest), end="\n\n")


if __name__ == "__main__":
    for one in all_languages()[1:]:
        print_language(one)
