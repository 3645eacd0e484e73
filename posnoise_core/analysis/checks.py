"""What could mislead in one case, after the bias paper's B3 and B5."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from posnoise_core.analysis.admission import LEAST_KNOWN_WORDS, LEAST_QUESTIONED_WORDS
from posnoise_core.analysis.check import Check
from posnoise_core.analysis.intake_checks import intake_checks
from posnoise_core.analysis.verdict import Assessment, Comparison
from posnoise_core.calibration import scale, to_population
from posnoise_core.corpora.case import Case
from posnoise_core.documents.conventions import LAYOUT, clash, conventions
from posnoise_core.documents.overlap import RUN_WORDS
from posnoise_core.languages import Language
from posnoise_core.methods.built_in import measures
from posnoise_core.methods.built_in.ngrams import Tokens

_KEY_WORDS, _KEY_WORDS_OF_ONE_TOPIC, _COMMON_RANK = 20, 5, 300
_UNEQUAL, _STRETCH = 10, 1.5
_MOST_TEXTS_CHECKED, _UNLIKE_BELOW = 20, np.log10(1 / 3)


def run_checks(assessment: Assessment, language: Language) -> list[Check]:
    comparison = assessment.comparison
    return [*text_checks(assessment, language), *(_model(comparison) if comparison else ())]


def text_checks(assessment: Assessment, language: Language) -> list[Check]:
    """Those that hold for every method."""
    prepared = assessment.prepared
    checks = [_shared(assessment), *intake_checks(prepared, language), _typography(assessment.case)]
    checks.append(_lengths(prepared.case))
    if comparison := assessment.comparison:
        checks += [
            _topic(prepared.case, comparison, language),
            _odd_one_out(prepared.case, comparison),
        ]
    return checks


def warnings(checks: Sequence[Check]) -> list[str]:
    return [check.warning for check in checks if check.flagged]


def _shared(assessment: Assessment) -> Check:
    passages, share = assessment.prepared.shared, assessment.prepared.shared_share
    finding = (
        f"{share:.1%} of the questioned text also stands in the known texts, word for word or "
        "nearly. Copying says nothing of style, so these passages were left out of the questioned "
        "text."
        if passages
        else f"The prose of the two sides shares no run of {RUN_WORDS} words."
    )
    return Check("Shared passages", bool(passages), finding, passages)


def _typography(case: Case) -> Check:
    questioned, known = conventions([case.questioned]), conventions(case.known)
    differing = [
        f"questioned: {', '.join(sorted(forms))}; known: {', '.join(sorted(known[kind]))}"
        for kind, forms in questioned.items()
        if kind not in LAYOUT and clash(forms, known[kind])
    ]
    finding = (
        "The two sides seem to come from different software. Quotes, dashes and ellipses were made "
        "alike before the comparison, but autocorrect and spelling checks cannot be undone."
        if differing
        else "Nothing suggests that the two sides come from different software."
    )
    return Check("Typography", bool(differing), finding, differing)


def _lengths(case: Case) -> Check:
    questioned = len(case.questioned.text.split())
    known = sum(len(document.text.split()) for document in case.known)
    unequal = max(questioned, known) > _UNEQUAL * min(questioned, known)
    finding = f"{questioned:,} questioned and {known:,} known words."
    remark = " They are very unequal: the shorter side limits what can be said."
    return Check("Lengths", unequal, finding + remark * unequal)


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
    return Check("Topic overlap", flagged, finding + remark * flagged, examples)


def _key_words(case: Case, tokens: Tokens, language: Language) -> list[str]:
    ranks, texts = language.ranks, [document.text for document in case.documents]
    places = tokens.rows["place"][~tokens.rows["kept"]].tolist()
    words = (texts[number][start:end].lower() for number, start, end in places)
    counts = Counter(w for w in words if w.isalpha() and ranks.get(w, 10**6) > _COMMON_RANK)
    return [word for word, _ in counts.most_common(_KEY_WORDS)]


def _odd_one_out(case: Case, comparison: Comparison) -> Check:
    """Each known text is treated as questioned, against the rest."""
    model, rows, ratios = comparison.model, comparison.known.rows, {}
    owners = rows["place"][:, 0]
    for number, _ in Counter(owners.tolist()).most_common(_MOST_TEXTS_CHECKED):
        one, rest = Tokens(rows[owners == number]), Tokens(rows[owners != number])
        if len(one) >= LEAST_QUESTIONED_WORDS and len(rest) >= LEAST_KNOWN_WORDS:
            sides = one[: measures.MOST_TOKENS[0]], rest[: measures.MOST_TOKENS[1]]
            pair = measures.measure(*sides, model.background.vocabulary)
            log10_lr = float(model.fusion.log10_lr(measures.score(pair, model.background)))
            ratios[case.documents[number].name] = log10_lr
    lowest = model.validation.bounds[0]
    odd = [
        f"{name}: ratio {scale.written(max(log10_lr, lowest))} against the other known texts"
        for name, log10_lr in ratios.items()
        if log10_lr < _UNLIKE_BELOW
    ]
    if odd:
        finding = "A known text is unlike the others. Check that the candidate really wrote it."
    elif ratios:
        finding = f"None of the {len(ratios)} known texts checked is unlike the others."
    else:
        finding = "This check needs two known texts of 100 to 200 words or more."
    return Check("Known texts", bool(odd), finding, odd)


def _model(comparison: Comparison) -> Iterator[Check]:
    model, turns = comparison.model, comparison.turns
    if not model.population and model.fusion.novelty([t.scores for t in turns]).mean() > 0.5:
        yield Check(
            "Kind of text",
            True,
            "These texts seem to be of a kind that the built-in model does not know, or their "
            "author is very distinctive. Strangers could share their unusual habits, so those "
            "count for little. Texts of this kind by other authors would allow a firmer result.",
        )
    lengths, covered = np.array(turns[0].scores[-2:]), model.validation.tokens
    if np.any(lengths * _STRETCH < covered.min(0)) or np.any(lengths > _STRETCH * covered.max(0)):
        yield Check(
            "Validated lengths",
            True,
            "This case's texts are much shorter or longer than any in the validation, so the ratio "
            "and its error rates may not hold. Calibrate on texts of this case's lengths.",
        )
    if model.from_halves:
        yield Check("Reference texts", True, to_population.HALVED)
    if len(turns) > 1:
        yield Check(
            "Long texts",
            False,
            f"The texts are longer than the validation covers, so {len(turns)} pairs of excerpts "
            "from all over them were compared, and the mean taken.",
        )
