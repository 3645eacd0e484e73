"""Beyond the paper's six: whether length, the number of known texts or topic gives the answer."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.documents.document import Document
from posnoise_core.documents.typography import homogenise
from posnoise_core.evaluation.audit.finding import MOST_EXAMPLES, Finding, Rows
from posnoise_core.evaluation.audit.learning import held_out
from posnoise_core.evaluation.metrics import auc
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.learning import Floats, Labels
from posnoise_core.progress import Progress, tracked

_LEAST_AUC = 0.6
# Authors return to their subjects in any corpus. From here on, that rivals what style gives.
_LEAST_TOPIC_AUC = 0.8
# Finer differences in the number of words come from word length, which is style.
_LENGTH_STEP = 1.1
_WORDS_SHOWN = 8


def length(corpus: Corpus) -> Finding:
    same, words = np.array(corpus.same_author), _lengths(corpus.cases)
    steps = np.round(np.log(np.maximum(words, 1)) / np.log(_LENGTH_STEP))
    figure = _probe(np.c_[steps, steps[:, 1] - steps[:, 0]], same)
    medians = {y: np.median(words[same == y], axis=0).round().astype(int) for y in (True, False)}
    return Finding(
        "length",
        "Length",
        _is_flagged(figure, same),
        figure,
        f"The numbers of words alone give an AUC of {figure:.2f}. The median same-author case has "
        f"{medians[True][0]:,} questioned and {medians[True][1]:,} known words, and the median "
        f"other case {medians[False][0]:,} and {medians[False][1]:,}.",
        "Cut the texts of both classes to the same lengths.",
        _by_class({"Questioned words": words[:, 0], "Known words": words[:, 1]}, same),
        [],
    )


def known_texts(corpus: Corpus) -> Finding:
    same, counts = np.array(corpus.same_author), np.array([len(c.known) for c in corpus.cases])
    figure = _probe(np.log(counts)[:, None], same)
    return Finding(
        "known_texts",
        "The number of known texts",
        _is_flagged(figure, same),
        figure,
        f"The number of known texts alone gives an AUC of {figure:.2f}. Same-author cases have "
        f"{counts[same].mean():.1f} on average, and the others {counts[~same].mean():.1f}.",
        "Give the cases of both classes the same numbers of known texts.",
        _by_class({"Known texts": counts}, same),
        [],
    )


def topic(corpus: Corpus, tagger: Tagger, progress: Progress) -> Finding:
    same, hidden = np.array(corpus.same_author), {}
    texts = list(dict.fromkeys(d.text for case in corpus.cases for d in case.documents))
    for text in tracked(texts, progress, "Masking the texts"):
        masked = posnoise(tagger(homogenise(text)))
        hidden[text] = Counter(masked.original(t).lower() for t in masked.tokens if not t.kept)
    having = Counter(word for counts in hidden.values() for word in counts)

    def weights(documents: Sequence[Document]) -> dict[str, float]:
        counts = sum((hidden[document.text] for document in documents), Counter[str]())
        raw = {w: math.log1p(n) * math.log((1 + len(texts)) / having[w]) for w, n in counts.items()}
        norm = math.hypot(*raw.values())
        return {word: weight / norm for word, weight in raw.items()}

    cosines, examples = [], []
    for case, truth in zip(tracked(corpus.cases, lambda *_: progress(1, "")), same, strict=True):
        left, right = weights([case.questioned]), weights(case.known)
        shared = Counter({word: left[word] * right[word] for word in left if word in right})
        cosines.append(float(sum(shared.values())))
        listed = ", ".join(word for word, _ in shared.most_common(_WORDS_SHOWN))
        examples.append({"Case": case.name, "Truth": "NY"[int(truth)], "Shared": listed})
    figure = float(auc(np.array(cosines), same))
    return Finding(
        "topic",
        "Topic",
        _is_flagged(figure, same, _LEAST_TOPIC_AUC),
        figure,
        f"The words that POSNoise hides give an AUC of {figure:.2f} by themselves. A method that "
        "reads unmasked text can get that far with no sense of style.",
        "Take an author's two sides from different topics, and strangers from the same one. Until "
        "then, report results on masked texts.",
        _by_class({"Cosine of the hidden words": np.array(cosines)}, same),
        [examples[at] for at in np.argsort(cosines)[::-1][:MOST_EXAMPLES]],
    )


def with_even_lengths(corpus: Corpus) -> Corpus:
    """Cut each case to the lengths of the case with the same rank in the other class."""
    same, words = np.array(corpus.same_author), _lengths(corpus.cases)
    order = np.argsort(words.sum(axis=1), kind="stable")
    ranked, most = [order[same[order] == truth] for truth in (True, False)], words.copy()
    for own, others in (ranked, ranked[::-1]):
        most[own] = words[others[np.arange(len(own)) * len(others) // len(own)]]
    cases = [
        replace(
            case,
            questioned=_shortened(case.questioned, questioned),
            known=tuple(_shortened(document, known) for document in case.known),
        )
        for case, (questioned, known) in zip(corpus.cases, most / np.maximum(words, 1), strict=True)
    ]
    return replace(corpus, cases=cases)


def _shortened(document: Document, share: float) -> Document:
    """Cut from the middle, since the ends hold most of the typography and boilerplate."""
    if share >= 1:
        return document
    words = document.text.split(" ")
    half = max(1, round(share * len(words) / 2))
    return replace(document, text=" ".join(words[:half] + words[half:][-half:]), apparatus=())


def _lengths(cases: Sequence[Case]) -> Floats:
    return np.array([(case.words[0], case.words[1]) for case in cases])


def _probe(columns: Floats, same: Labels) -> float:
    """Return a probe's cross-validated AUC. A class may differ in level or in spread."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import scale

    features = scale(np.c_[columns, np.abs(columns - np.median(columns, axis=0))])
    scores = held_out(LogisticRegression(class_weight="balanced"), features, same)
    # Where each text is in both classes, a held-out case's twin pulls the probe below chance.
    return max(0.5, float(auc(scores, same)))


def _is_flagged(figure: float, same: Labels, least: float = _LEAST_AUC) -> bool:
    """Tell whether the AUC is at least `least`, and beyond chance at the 1% level."""
    error = math.sqrt((len(same) + 1) / (12 * same.sum() * (~same).sum()))
    return figure >= max(least, 0.5 + 2.33 * error)


def _by_class(columns: dict[str, Floats], same: Labels) -> Rows:
    return [
        {"Mean": name, "Y cases": values[same].mean(), "N cases": values[~same].mean()}
        for name, values in columns.items()
    ]
