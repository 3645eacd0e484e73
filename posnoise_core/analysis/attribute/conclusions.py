"""A line-up's result in words, which may quote the candidates' names."""

from math import log10, prod
from statistics import fmean

from posnoise_core.analysis.attribute.choice import Choice
from posnoise_core.analysis.attribute.line_up import LineUp, Ranked
from posnoise_core.calibration import scale
from posnoise_core.errors import CannotAssess
from posnoise_core.plurals import counted

_LONGEST_NAME, _MODERATE = 80, 2


def headline(line_up: LineUp) -> str:
    if not (compared := line_up.compared):
        return "Cannot assess"
    if is_by_none(line_up):
        return "The style speaks against each candidate"
    if not isinstance(line_up.choice, Choice):
        supported = sum(one.verdict.outcome == "same" for one in compared)
        of_all = counted(len(line_up.ranked), "candidate")
        return (
            f"Support for {supported} of {of_all}" if supported else "No candidate is singled out"
        )
    if not (first := favourite(line_up)):
        return f"The style does not decide among the {len(compared)} candidates"
    return (
        f"If it is one of these {len(compared)}, the style points to {first.name[:_LONGEST_NAME]}"
    )


def favourite(line_up: LineUp) -> Ranked | None:
    """Return the first candidate, if the findings favour them over all the others together."""
    first, rivals = line_up.ranked[0], len(line_up.compared) - 1
    if not (ratio := first.against_rivals):
        return None
    return first if scale.step([ratio.log10, ratio.unbounded - log10(rivals)]).min() > 0 else None


def among_candidates(line_up: LineUp) -> str:
    """Answer which of them it is, if it is one of them."""
    if isinstance(line_up.choice, CannotAssess):
        return line_up.choice.reason
    if not (ratio := line_up.ranked[0].against_rivals):
        return ""
    first, second, *others = (one.name for one in line_up.compared)
    rivals = f"one of the other {len(others) + 1}" if others else second
    statement = (
        f"The findings are {scale.times(ratio.log10)} times as likely if {first} wrote the text as "
        f"if {rivals} did."
    )
    if not favourite(line_up):
        return f"{statement} That is too close to choose between {first} and {second}."
    cut = "" if ratio.log10 == ratio.unbounded else " The validation supports no stronger ratio."
    return f"{statement} That is {scale.grade(ratio.log10)} support.{cut}"


def against_everyone(line_up: LineUp) -> str:
    """Answer whether it is any of them, or another writer of such texts."""
    if not (compared := line_up.compared):
        return "Cannot assess: no candidate could be compared."
    if is_by_none(line_up):
        return "None of them: the evidence speaks against each candidate."
    everyone = line_up.ranked
    supported = [
        f"{one.name} ({scale.grade(ratio)}, {scale.times(ratio)} times)"
        for one in compared
        if scale.outcome(ratio := one.verdict.log10_lr) == "same"
    ]
    still_open = ""
    if undecided := sum(one.verdict.outcome == "inconclusive" for one in compared):
        still_open += f" For {undecided} of {len(everyone)}, the texts do not decide."
    if refused := len(everyone) - len(compared):
        names = "; ".join(one.name for one in everyone if not one.verdict.comparison)[:300]
        still_open += f" {refused} of {len(everyone)} cannot be assessed, and stay open: {names}."
    opening, caution = (
        "Against other writers of such texts,",
        "The author may still be none of them.",
    )
    if not supported:
        return (
            f"{opening} no candidate gets support. The author may be none of them, but that does "
            f"not rule them all out.{still_open}"
        )
    if len(supported) == 1:
        return f"{opening} one candidate gets support: {supported[0]}.{still_open} {caution}"
    return (
        f"{opening} {len(supported)} candidates get support: {'; '.join(supported)[:300]}. At most "
        f"one is the author, so these writers look alike.{still_open} {caution}"
    )


def chance(line_up: LineUp) -> str:
    """Say what trying many does to the chance of a false match."""
    comparisons = [one.verdict.comparison for one in line_up.ranked if one.verdict.comparison]
    if len(comparisons) < 2:
        return ""
    rates = [one.validation.misleading().strangers for one in comparisons]
    shares = [rate.share for rate in rates]
    usual, most = (
        1 - prod(1 - one for one in own) for own in (shares, [r.interval[1] for r in rates])
    )
    return (
        f"Averaged over these comparisons, {fmean(shares):.0%} of the validation's strangers got "
        f"support. If none of these {len(shares)} wrote the text, the chance that at least one "
        f"gets support is about {usual:.0%}, and in hard kinds of text up to {most:.0%}."
    )


def is_by_none(line_up: LineUp) -> bool:
    """Tell whether the style speaks against all. Weak support is what many true authors get."""
    return all(scale.step(one.verdict.log10_lr) <= -_MODERATE for one in line_up.ranked)
