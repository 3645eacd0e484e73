"""What could mislead in a verdict: the topic, an odd known text, and the model's limits."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from posnoise_core.analysis.text_checks import Check, text_checks
from posnoise_core.analysis.verify.verdict import Comparison, Verdict
from posnoise_core.calibration import scale
from posnoise_core.calibration.trials import HALVED
from posnoise_core.corpora.case import Case
from posnoise_core.languages import Language
from posnoise_core.methods.built_in import MOST_TOKENS, BuiltIn
from posnoise_core.methods.tokens import Tokens

_KEY_WORDS, _KEY_WORDS_OF_ONE_TOPIC, _COMMON_RANK = 20, 5, 300
_STRETCH, _FEW_KINDS = 1.5, 5
_MOST_TEXTS_CHECKED, _UNLIKE_BELOW = 20, np.log10(1 / 3)


def run_checks(verdict: Verdict, *, of_model: bool = True) -> list[Check]:
    """Return every check on a case. Without `of_model`, only those that hold for any method."""
    prose, language, comparison = verdict.prepared.prose, verdict.language, verdict.comparison
    checks = list(text_checks(verdict.prepared, language))
    if comparison:
        checks += [_topic(prose, comparison, language), _odd_one_out(prose, comparison)]
        checks += _model(comparison, language) if of_model else ()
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
    model, rows, ratios = comparison.model, comparison.known.rows, {}
    owners, least = rows["text_number"], BuiltIn.least_words
    for number, _ in Counter(owners.tolist()).most_common(_MOST_TEXTS_CHECKED):
        one, rest = Tokens(rows[owners == number]), Tokens(rows[owners != number])
        if len(one) >= least.questioned and len(rest) >= least.known:
            sides = one[: MOST_TOKENS.questioned], rest[: MOST_TOKENS.known]
            ratios[case.documents[number].name] = model.ratio(*sides)
    odd = [
        f"{name}: ratio {scale.written(ratio.log10)} against the other known texts, where the "
        f"bounds are {scale.between(ratio.bounds)}"
        for name, ratio in ratios.items()
        if ratio.unbounded < _UNLIKE_BELOW
    ]
    if odd:
        finding = "A known text is unlike the others. Check that the candidate really wrote it."
    elif ratios:
        least_alike = min(ratios.values(), key=lambda ratio: ratio.unbounded)
        finding = (
            f"Each of {len(ratios)} known texts was set against the rest. The lowest ratio was "
            f"{scale.written(least_alike.log10)} (bounds {scale.between(least_alike.bounds)}), "
            "and under 1/3 would give a warning."
        )
    else:
        finding = "This check needs two known texts of 100 to 200 words or more."
    return Check("Known texts", bool(odd), finding, odd)


def _model(comparison: Comparison, language: Language) -> Iterator[Check]:
    model, score = comparison.model, comparison.score
    if score.kinds and score.kinds.is_novel and not model.population_size:
        yield Check(
            "Kind of text",
            True,
            "These texts seem to be of a kind that the built-in model does not know, or their "
            "author is very distinctive. Strangers could share their unusual habits, so those "
            "count for less. Texts of this kind by other authors would allow a firmer result.",
        )
    elif len(language.kinds) < _FEW_KINDS and not model.population_size:
        yield Check(
            "Kind of text",
            True,
            f"In {language.name}, the model knows only {', '.join(language.kinds.values())}. In "
            "another kind, strangers can pass for one author. Add a population: texts of this "
            "kind by other authors.",
        )
    if score.kinds and score.kinds.are_apart:
        questioned, known = map(language.name_of_kind, (score.kinds.questioned, score.kinds.known))
        nearest = f": the questioned text is nearest to {questioned}, the known texts to {known}"
        nearest = nearest if questioned != known else ""
        yield Check(
            "Different kinds of text",
            True,
            f"The two sides seem to be of different kinds{nearest}. One "
            "person writes differently in each kind, so a low ratio may come from that and not "
            "from another author. Known texts of the questioned text's kind would settle it.",
        )
    if score.kinds and score.kinds.has_imposed_capitals:
        yield Check(
            "Capitals",
            False,
            "Each side is all in lower case or all in capitals. The medium may impose that, so "
            "both were compared as if they had the usual capitals.",
        )
    validation = model.calibrator.validation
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
    if notices := comparison.population_notices or ([HALVED] if model.from_halves else []):
        yield Check("Reference texts", True, " ".join(notices))
    if (pairs := len(score.segment_pairs)) > 1:
        yield Check(
            "Long texts",
            False,
            f"The texts are longer than the validation covers, so {pairs} pairs of excerpts "
            "from all over them were compared, and the mean taken.",
        )
