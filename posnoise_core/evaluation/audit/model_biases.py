"""B1, B2 and B6: what a method gains by looking beyond the case in hand."""

import numpy as np

from posnoise_core.evaluation.audit import flawed
from posnoise_core.evaluation.audit.finding import (
    LEAST_GAIN,
    MOST_EXAMPLES,
    Finding,
    Rows,
    beyond_chance,
)
from posnoise_core.evaluation.audit.flawed import Measured
from posnoise_core.evaluation.metrics import auc
from posnoise_core.methods.learning import Floats, Labels, balanced_accuracy

# Midway between the paper's clean corpus (0.57) and its biased one (0.74).
_PROBE_GAIN = 0.15
_IDF_GAIN = 0.02


def corpus_relative_features(test: Measured) -> Finding:
    own, outside = (flawed.probe(test, corpus_idf=idf) for idf in (True, False))
    accuracy, fair = (balanced_accuracy(scores > 0.5, test.same) for scores in (own, outside))
    return Finding(
        "B1",
        "Features taken from the corpus",
        beyond_chance(accuracy - 0.5, len(own), _PROBE_GAIN) and accuracy - fair >= _IDF_GAIN,
        accuracy,
        f"A probe that knows only a TF-IDF cosine is right in {accuracy:.1%} of cases with the "
        f"corpus's own IDF, and in {fair:.1%} with an outside one.",
        "Take word weights from an outside corpus, never from the cases that are being scored.",
        [
            _row("Naive Bayes probe, corpus IDF", own, test.same),
            _row("Naive Bayes probe, outside IDF", outside, test.same),
        ],
        _cases_won_by_flaw(test, own > 0.5, outside > 0.5),
    )


def feature_scaling(train: Measured, test: Measured) -> Finding:
    scores = {
        f"BAFF, {'corpus' if idf else 'outside'} IDF, {'scaled' if scaled else 'unscaled'}": (
            flawed.baff_scores(train, test, corpus_idf=idf, scaled=scaled)
        )
        for idf in (True, False)
        for scaled in (True, False)
    }
    scaled, unscaled, *_ = (of_variant > 0.5 for of_variant in scores.values())
    gain = balanced_accuracy(scaled, test.same) - balanced_accuracy(unscaled, test.same)
    return Finding(
        "B2",
        "Scaling by the corpus",
        beyond_chance(gain, len(scaled)),
        gain,
        f"Scaling each split's features to its own range moves BAFF's accuracy by "
        f"{100 * gain:+z.1f} points.{_why_not_flagged(gain, len(scaled))}",
        "Fit any scaling on the training cases, and then leave it as it is.",
        [_row(name, of_variant, test.same) for name, of_variant in scores.items()],
        _cases_won_by_flaw(test, scaled, unscaled),
    )


def conflation(train: Measured, test: Measured) -> Finding:
    alone, together = flawed.one_at_a_time(train, test), flawed.all_at_once(test)
    gain = balanced_accuracy(together > 0, test.same) - balanced_accuracy(alone > 0, test.same)
    return Finding(
        "B6",
        "Seeing the whole test set",
        beyond_chance(gain, len(alone)),
        gain,
        f"A cosine verifier's accuracy moves by {100 * gain:+z.1f} points when it may use the "
        "other test cases to set its scores and its threshold."
        f"{_why_not_flagged(gain, len(alone))}",
        "Give a verifier one case at a time, with nothing kept from one to the next.",
        [
            _row("One case at a time", alone + 0.5, test.same),
            _row("The whole test set at once", together + 0.5, test.same),
        ],
        _cases_won_by_flaw(test, together > 0, alone > 0),
    )


def _why_not_flagged(gain: float, cases: int) -> str:
    is_large_but_unsure = gain >= LEAST_GAIN and not beyond_chance(gain, cases)
    return f" On {cases:,} cases, that can be chance." if is_large_but_unsure else ""


def _row(name: str, scores: Floats, same: Labels) -> dict[str, object]:
    return {
        "Demonstration": name,
        "Accuracy": balanced_accuracy(scores > 0.5, same),
        "AUC": float(auc(scores, same)),
    }


def _cases_won_by_flaw(test: Measured, with_flaw: Labels, without: Labels) -> Rows:
    won = np.flatnonzero((with_flaw == test.same) & (without != test.same))[:MOST_EXAMPLES]
    return [
        {"Right only with the flaw": test.corpus.cases[at].name, "Truth": "NY"[int(test.same[at])]}
        for at in won
    ]
