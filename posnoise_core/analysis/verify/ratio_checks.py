"""What could mislead in a verdict: the topic, an odd known text, and the model's limits."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from posnoise_core.analysis.text_checks import Check, text_checks
from posnoise_core.analysis.verify.comparison import Comparison
from posnoise_core.analysis.verify.verdict import ADD_OTHERS, Verdict
from posnoise_core.calibration import scale
from posnoise_core.calibration.trials import HALVED
from posnoise_core.corpora.case import Case
from posnoise_core.languages import Language
from posnoise_core.methods.built_in import (
    MOST_TOKENS,
    UNNAMED,
    BuiltIn,
    NamedKinds,
    has_imposed_capitals,
)
from posnoise_core.methods.contract import ANY_KIND
from posnoise_core.methods.tokens import Tokens

_KEY_WORDS, _KEY_WORDS_OF_ONE_TOPIC, _COMMON_RANK = 20, 5, 300
_STRETCH = 1.5
_MOST_TEXTS_CHECKED, _UNLIKE_BELOW = 20, np.log10(1 / 3)


def run_checks(verdict: Verdict, *, of_model: bool = True) -> list[Check]:
    """Return every check on a case. Without `of_model`, only those that hold for any method."""
    prose, language, comparison = verdict.prepared.prose, verdict.language, verdict.comparison
    is_fiction = set(verdict.kinds.values()) == {"novel"}
    checks = list(text_checks(verdict.prepared, language, is_fiction=is_fiction))
    if comparison:
        checks += [_topic(prose, comparison, language), _odd_one_out(prose, comparison)]
        checks += model_checks(verdict, comparison) if of_model else ()
    return checks


def _topic(case: Case, comparison: Comparison, language: Language) -> Check:
    questioned, known = (
        _key_words(case, t, language) for t in (comparison.questioned, comparison.known)
    )
    shared = [word for word in questioned if word in known]
    flagged = len(shared) >= _KEY_WORDS_OF_ONE_TOPIC
    finding = f"{len(shared)} of each side's {_KEY_WORDS} commonest topic words are the same."
    remark = (
        " These words are masked, but one subject also brings like grammar, which can pass for "
        "one author. Reference texts on the same subject allow for that."
    )
    examples = [", ".join(shared)] if flagged else []
    return Check("Topic overlap", flagged, finding + remark if flagged else finding, examples)


def _key_words(case: Case, tokens: Tokens, language: Language) -> list[str]:
    ranks, texts = language.ranks, [document.text for document in case.documents]
    places = tokens.rows[~tokens.rows["kept"]][["text_number", "start", "end"]].tolist()
    words = (texts[number][start:end].lower() for number, start, end in places)
    counts = Counter(w for w in words if w.isalpha() and ranks.get(w, 10**6) > _COMMON_RANK)
    return [word for word, _ in counts.most_common(_KEY_WORDS)]


def _odd_one_out(case: Case, comparison: Comparison) -> Check:
    """Set each known text against the rest, as if it were the questioned one."""
    rows, ratios, kind = comparison.known.rows, {}, comparison.named.known
    among_known = Comparison(comparison.reference, comparison.sides, NamedKinds(kind, kind))
    owners, least = rows["text_number"], BuiltIn.least_words
    for number, _ in Counter(owners.tolist()).most_common(_MOST_TEXTS_CHECKED):
        one, rest = Tokens(rows[owners == number]), Tokens(rows[owners != number])
        if len(one) >= least.questioned and len(rest) >= least.known:
            sides = one[: MOST_TOKENS.questioned], rest[: MOST_TOKENS.known]
            ratios[case.documents[number].name] = among_known.of_parts(*sides).ratio
    odd = [
        f"{name}: ratio {scale.written(ratio.log10)} against the other known texts, where the "
        f"bounds are {scale.between(ratio.bounds)}"
        for name, ratio in sorted(ratios.items(), key=lambda named: named[1].unbounded)
        if ratio.unbounded < _UNLIKE_BELOW
    ]
    if odd:
        names = "; ".join(name for name, ratio in ratios.items() if ratio.unbounded < _UNLIKE_BELOW)
        finding = f"Unlike the other known texts: {names}. Check that the candidate wrote it."
    elif ratios:
        least_alike = min(ratios.values(), key=lambda ratio: ratio.unbounded)
        finding = (
            f"Each of {len(ratios)} known texts was set against the rest. The lowest ratio was "
            f"{scale.written(least_alike.log10)} (bounds {scale.between(least_alike.bounds)}), "
            "and over 3 times against would give a warning."
        )
    else:
        finding = "This check needs two known texts of 100 words or more."
    return Check("Known texts", bool(odd), finding, odd)


def model_checks(verdict: Verdict, comparison: Comparison) -> Iterator[Check]:
    """Yield what the kinds, the capitals, the lengths and the population mean for the ratio."""
    model, score = comparison.model, comparison.score
    if verdict.lacks_other_writers:
        yield Check(
            "Kind of text",
            True,
            "These texts seem unlike those that the model was fitted on, or their author is very "
            "distinctive. Strangers could share their unusual habits, so those count for less. "
            + ADD_OTHERS,
        )
    if score.kinds and score.kinds.are_apart:
        yield Check(
            "Different kinds of text",
            True,
            "The two sides were taken for different kinds. One person writes differently in each "
            "kind, so a low ratio may come from that and not from another author. Known texts of "
            "the questioned text's kind would tell much more.",
        )
    elif score.kinds and score.kinds.seem_apart:
        yield Check(
            "Different kinds of text",
            True,
            "You named one kind for both sides, but they differ as two kinds do. If they are of "
            "two, name both: a low ratio may otherwise come from that and not from another author.",
        )
    if comparison.named != UNNAMED and comparison.circumstances.stratum == ANY_KIND:
        finding = "The saved model is from an earlier version, and takes no account of named kinds."
        yield Check("Kind of text", True, finding)
    if all(map(has_imposed_capitals, comparison.sides)):
        yield Check(
            "Capitals",
            False,
            "Each side is all in lower case or all in capitals. The medium may impose that, so "
            "both were compared as if they had the usual capitals.",
        )
    validation = comparison.calibrator.validation
    sides = zip(
        comparison.lengths, (validation.questioned_tokens, validation.known_tokens), strict=True
    )
    if any(not seen.min() / _STRETCH <= length <= seen.max() * _STRETCH for length, seen in sides):
        yield Check(
            "Validated lengths",
            True,
            "This case's texts are much shorter or longer than any in the validation, so the ratio "
            "and its error rates may not hold. Calibrate on texts of this case's lengths.",
        )
    halved = [HALVED] if model.from_halves and comparison.population_size else []
    if notices := [*comparison.reference.notices, *halved]:
        yield Check("Reference texts", True, " ".join(notices))
    if (pairs := len(score.segment_pairs)) > 1:
        yield Check(
            "Long texts",
            False,
            f"The texts are longer than the validation covers, so {pairs} pairs of excerpts "
            "from all over them were compared, and the mean taken.",
        )
