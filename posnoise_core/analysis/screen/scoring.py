"""Give each student of a class a ratio and a flag, and name what fits their text better."""

from collections.abc import Mapping, Sequence, Set
from statistics import NormalDist
from typing import TypeVar

import numpy as np

from posnoise_core.analysis.screen.examining import Examined
from posnoise_core.analysis.screen.result import Row, warn
from posnoise_core.analysis.screen.students import Student
from posnoise_core.analysis.text_checks import warnings_of
from posnoise_core.analysis.verify.ratio_checks import model_checks
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.calibration.class_standing import ClassScores, fits_with_own_texts
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.screening import (
    ScreenFit,
    Standings,
    fitting_rivals,
)
from posnoise_core.methods.built_in import ONE_KIND, Scorer, TextFeatures
from posnoise_core.methods.contract import UNKNOWN_KIND

SECTION_STUDENTS = 1000
"""A larger class is compared in sections, since the pairs grow with the square of its size."""
_Student = TypeVar("_Student")
_CLASSMATE_BY_CHANCE, _LEAD_OF_A_CLASSMATE, _STUDENTS_AT_ONCE = 0.05, 1.0, 60
# In deviations: an honest class's median standing is above the first, less its sampling error.
_LEAST_LEVEL, _ERROR_OF_A_LEVEL = 0.9, 1.5
_TELLS_NOTHING = (
    "In this class the submissions fit their own students hardly better than their classmates. "
    "Check the matching, and that the earlier work is of the same kind."
)


def in_sections(students: Sequence[_Student], most: int) -> list[Sequence[_Student]]:
    """Deal the students out in turn, so that each section is like the whole class."""
    sections = -(-len(students) // most)
    return [students[start::sections] for start in range(sections)]


def score_class(
    examined: Sequence[Examined],
    rivals: Mapping[str, TextFeatures],
    copying: Set[str],
    model: Model,
    fit: ScreenFit,
) -> list[float]:
    """Fill in the rows, and return the ratios' bounds. A lone student gets only a rival's flag."""
    rows = [one.row for one in examined]
    new, earlier = ([one.features[at] for one in examined if one.features] for at in (0, 1))
    scores = ClassScores.of(new, [*earlier, *rivals.values()], model.scorer)
    for row, rival in zip(rows, fitting_rivals(scores, fit.spreads), strict=True):
        if rival is not None:
            row["fits_better"], row["fits_rival"], row["flagged"] = list(rivals)[rival], True, True
    bounds = [fit.bounds[0], min(fit.bounds[1], _upper_bound_of_a_case(new, earlier, model))]
    if len(rows) == 1:
        return bounds
    # A rival's texts and copies must not become what is normal in this class.
    is_norm = np.array([not row["fits_rival"] and row["student"] not in copying for row in rows])
    is_norm |= is_norm.sum() < 2
    standings = Standings.of(scores, fit.spreads, is_norm)
    ratios = standings.terms @ fit.term_weights
    threshold = min(0.0, float(standings.class_terms @ fit.threshold_weights))
    tells_nothing = standings.level < _LEAST_LEVEL - _ERROR_OF_A_LEVEL / np.sqrt(is_norm.sum())
    # The best of many strangers is high by chance.
    least = NormalDist().inv_cdf(1 - _CLASSMATE_BY_CHANCE / (len(rows) - 1))
    for at, (row, fits) in enumerate(zip(rows, standings.to_columns[:, : len(rows)], strict=True)):
        if tells_nothing and not row["fits_rival"]:
            row["reason"] = row["own_reason"] = _TELLS_NOTHING
            continue
        if not row["fits_rival"] and fits.max() > max(least, fits[at] + _LEAD_OF_A_CLASSMATE):
            row["fits_better"] = rows[int(fits.argmax())]["student"]
        _decide(row, ratios[at], ratios[at].clip(*bounds), threshold)
    return bounds


def score_as_case(row: Row, student: Student, verdict: Verdict, honest_flagged: float) -> None:
    """Flag a lone student below what the lowest true authors got, in cases like this one."""
    if not (comparison := verdict.comparison):
        row["reason"], row["own_reason"] = student.remark(verdict.reason or "")
        row["flagged"] = False
        return
    warn(row, map(student.remark, warnings_of(model_checks(verdict, comparison))))
    like = comparison.calibrator.validation.near(comparison.circumstances)
    if comparison.circumstances.stratum == UNKNOWN_KIND:
        like = like.worst_genres(same_author=True)
    threshold = min(0, np.quantile(like.log10_lrs[like.same_author], honest_flagged))
    _decide(row, comparison.ratio.unbounded, comparison.ratio.log10, threshold)


def name_odd_texts(
    students: Sequence[tuple[Student, Examined]], scorer: Scorer, fit: ScreenFit
) -> None:
    """Warn of each earlier text that does not fit its student's others."""
    able = [(student, one) for student, one in students if one.earlier_texts]
    for some in in_sections(able, _STUDENTS_AT_ONCE) if len(able) > 2 else ():
        by_student = [[features for _, features in one.earlier_texts] for _, one in some]
        for (student, one), fits in zip(some, fits_with_own_texts(by_student, scorer), strict=True):
            if fits.min() < fit.least_own_fit:
                name = one.earlier_texts[int(fits.argmin())][0]
                remark = (
                    f"{name} does not fit this student's other earlier work. Check whose it is."
                )
                warn(one.row, [student.remark(remark)])


def _upper_bound_of_a_case(
    new: Sequence[TextFeatures], earlier: Sequence[TextFeatures], model: Model
) -> float:
    """Return how far a case could vouch for a student of the class's usual lengths."""
    usual = int(
        np.argsort([a.tokens * b.tokens for a, b in zip(new, earlier, strict=True)])[len(new) // 2]
    )
    case = (
        model.scorer.compare([new[usual]], [earlier[usual]], (), ONE_KIND).score(0, 0).circumstances
    )
    assert case
    return model.calibrator.bounds(case._replace(other_writers=len(new) - 1)).upper


def _decide(row: Row, score: float, log10_lr: float, threshold: float) -> None:
    row["score"], row["log10_lr"] = float(score), float(log10_lr)
    row["threshold"], row["flagged"] = float(threshold), row["flagged"] or bool(score < threshold)
