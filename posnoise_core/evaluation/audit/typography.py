"""B3: whether the software that made the files gives the answer away."""

from collections import Counter

import numpy as np

from posnoise_core.corpora.case import Corpus
from posnoise_core.documents.conventions import clash, conventions
from posnoise_core.evaluation.audit.finding import MOST_EXAMPLES, Finding, beyond_chance
from posnoise_core.evaluation.audit.learning import held_out
from posnoise_core.methods.learning import balanced_accuracy
from posnoise_core.progress import Progress, silent, tracked

_Conventions = dict[str, frozenset[str]]


def heterogeneity(corpus: Corpus, progress: Progress = silent) -> Finding:
    from sklearn.linear_model import LogisticRegression

    same = np.array(corpus.same_author)
    cases = tracked(corpus.cases, progress, "Looking at the typography")
    sides = [(conventions([case.questioned]), conventions(case.known)) for case in cases]
    counts = Counter(
        (kind, form) for pair in sides for side in pair for kind in side for form in side[kind]
    )
    # Where all texts use one form, having it is a matter of style.
    mixed = [kind for kind, forms in Counter(kind for kind, _ in counts).items() if forms > 1]
    forms = [(kind, form) for kind, form in counts if kind in mixed]
    features = np.array([_features(*pair, forms) for pair in sides], float)
    scores = held_out(LogisticRegression(class_weight="balanced"), features, same)
    accuracy = balanced_accuracy(scores > 0.5, same)
    observation = (
        f"The texts differ in {', '.join(mixed)}" if mixed else "All texts use the same forms"
    )
    examples = [
        {
            "Case": case.name,
            "Truth": "NY"[bool(truth)],
            "Differs in": ", ".join(differing),
        }
        for case, truth, (left, right) in zip(corpus.cases, same, sides, strict=True)
        if (differing := [kind for kind in mixed if clash(left[kind], right[kind])])
    ]
    return Finding(
        "B3",
        "Typography",
        beyond_chance(accuracy - 0.5, len(same)),
        accuracy,
        f"{observation}. Typography alone gives the right answer in {accuracy:.1%} of cases.",
        "Bring all texts to one form of quotes, dashes, ellipses and white space.",
        [
            {"Kind": kind, "Form": form, "Share of sides": times / (2 * len(sides))}
            for (kind, form), times in sorted(counts.items())
        ],
        examples[:MOST_EXAMPLES],
    )


def _features(left: _Conventions, right: _Conventions, forms: list[tuple[str, str]]) -> list[bool]:
    """Return which forms the case has, and in which kinds its two sides agree or clash."""
    signs = [True, *(form in left[kind] | right[kind] for kind, form in forms)]
    for kind in dict(forms):
        signs += [bool(left[kind]) and left[kind] == right[kind], clash(left[kind], right[kind])]
    return signs
