"""Each n-gram's part in a pair's likenesses and balances, for the evidence."""

from collections.abc import Mapping

import numpy as np

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.features import Segment, TextFeatures
from posnoise_core.methods.built_in.measures import measure
from posnoise_core.methods.built_in.stranger_curves import StrangerCurves
from posnoise_core.methods.learning import Floats

_TERMS_OF = {
    "likeness": (
        "likeness",
        "likeness by balance",
        "likeness by self-likeness",
        "likeness with several texts",
    ),
    "personal_likeness": ("likeness of personal n-grams",),
    "balance": ("balance by rarity",),
    "personal_balance": ("balance of personal n-grams",),
}


def ngram_shares(
    questioned: Segment,
    known: Segment,
    by_term: Mapping[str, float],
    background: Background,
    strangers: StrangerCurves,
) -> Floats:
    """Give each n-gram of the vocabulary its share of how far a measure lies from strangers'."""
    texts = ([TextFeatures((side,), np.zeros(0))] for side in (questioned, known))
    usual = strangers.usual(measure(next(texts), next(texts), background))
    weights = np.zeros(len(background.vocabulary))
    for name, (parts, sizes) in measures_by_ngram(questioned, known, background).items():
        excesses = parts - getattr(usual, name).item() * sizes / (sizes.sum() or 1)
        contribution = sum(by_term.get(term, 0) for term in _TERMS_OF[name])
        weights[background.scored] += contribution * excesses / (excesses.sum() or 1)
    return weights


def measures_by_ngram(
    questioned: Segment, known: Segment, background: Background
) -> dict[str, tuple[Floats, Floats]]:
    """Return, by measure, each scored n-gram's part of it and how much that n-gram can count."""
    if questioned.with_usual_capitals and known.with_usual_capitals:
        questioned, known = questioned.with_usual_capitals, known.with_usual_capitals
    counts = np.array([side.dense_counts(background) for side in (questioned, known)])
    tokens = np.array([questioned.tokens, known.tokens], np.float32)
    departures = background.departures(counts, tokens)[0].astype(float)
    is_personal = np.arange(counts.shape[1]) < background.personal_ngrams.stop
    products, norms = departures.prod(axis=0), np.linalg.norm(departures * is_personal, axis=1)
    smaller, larger = np.sort(counts / tokens[:, None], axis=0) + np.array([[0], [1e-12]])
    possible = background.author_weights * np.sqrt(larger) * (counts.sum(axis=0) >= 2)
    likenesses = products / np.linalg.norm(products), products * is_personal / norms.prod()
    balances = (
        (smaller / larger * own / (own.sum() or 1), own)
        for own in (possible, possible * is_personal)
    )
    return dict(
        zip(_TERMS_OF, (*((one, np.abs(one)) for one in likenesses), *balances), strict=True)
    )
