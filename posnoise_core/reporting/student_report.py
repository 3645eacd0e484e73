"""The report that one student may be given. It is made from data that holds no classmate."""

from typing import NamedTuple

from posnoise_core.analysis.inventory import Entry, words_used
from posnoise_core.analysis.screen.result import Row, Screening
from posnoise_core.analysis.screen.screening import HONEST_FLAGGED
from posnoise_core.calibration import scale
from posnoise_core.languages import Language
from posnoise_core.reporting import screen_report, sections
from posnoise_core.reporting.blocks import Paragraph, Particulars, Report, Result
from posnoise_core.workspace.history import extended

_VALIDATED_NEW_WORDS, _VALIDATED_EARLIER_WORDS = 600, 1800


class OwnResult(NamedTuple):
    """All that the report may know. Of the class, that is only numbers."""

    name: str
    result: Result
    log10_lr: float | None
    warnings: list[str]
    entries: list[tuple[str, Entry]]
    compared_with: str
    is_own_population: bool
    particulars: Particulars

    @classmethod
    def of(cls, screening: Screening, row: Row, particulars: Particulars) -> "OwnResult":
        history = extended(particulars.history, [screen_report.analysis(screening)])
        warnings = _warnings(row)
        if len(history) > 1:
            flags = sum(row["student"] in one.singled_out for one in history)
            warnings.append(
                f"The class was screened {len(history)} times, with other files or matches. This "
                f"student was flagged in {flags} of them."
            )
        return cls(
            row["author"],
            Result(screen_report.state(row), _statement(screening, row)),
            row["log10_lr"],
            warnings,
            [*_by_place("New", row["new"]), *_by_place("Earlier", row["earlier"])],
            screen_report.population(screening),
            screening["is_own_population"],
            # The examiner's notes, the record and the command may name anyone.
            Particulars(particulars.title, particulars.examiner, "", particulars.computed_by),
        )


def report(own: OwnResult, language: Language) -> Report:
    blocks = [
        *screen_report.opening(f"For {own.name}", [own.result], own.compared_with),
        Paragraph(
            "This report gives no evidence from the texts. The examiner can open the submission "
            "as a case, whose report has the habits for and against, and all that was left out. "
            "An independent check of the flag needs the whole class's files from the examiner.",
            "To answer it.",
        ),
        *sections.warnings(own.warnings),
        *sections.examiner(own.particulars),
        *screen_report.closing(
            own.entries, language, own.log10_lr, is_own_population=own.is_own_population
        ),
        *sections.versions(language, "the command in the examiner's report on the class"),
    ]
    return Report("Screening report on one student", own.particulars.title, blocks)


def _statement(screening: Screening, row: Row) -> str:
    ratio, score, threshold = row["log10_lr"], row["score"], row["threshold"]
    if ratio is None or score is None or threshold is None:
        return "This says nothing for or against the student."
    first, second = (1, 2) if ratio >= 0 else (2, 1)
    lead = "A flag is no finding." if row["flagged"] else "That vouches for nobody."
    size = len(screen_report.assessed_rows(screening))
    return (
        f"{lead} The findings "
        f"are {scale.times(ratio)} times as likely under proposition {first} as under proposition "
        f"{second}. Before the bounds the "
        f"ratio is {scale.written(score)}. A flag is given below {scale.written(threshold)}. In "
        f"this class, {screen_report.headline(screening)}. A class of {size:,} honest students has "
        f"at least one flag {1 - (1 - HONEST_FLAGGED) ** size:.0%} of the time."
    )


def _warnings(row: Row) -> list[str]:
    found = [row["own_reason"]] if row["own_reason"] else []
    if row["fits_rival"]:
        found.append(
            "It is flagged as more like samples that the examiner gave, by a chatbot or another "
            f"writer, than like the student's earlier work. {screen_report.LIKENESS}"
        )
    elif row["fits_better"]:
        found.append("It fits the earlier work of a classmate better.")
    if sharers := len(row["shares_with"]):
        found.append(f"It shares passages with {'a classmate' if sharers == 1 else 'classmates'}.")
    found += row["own_remarks"]
    is_short = words_used(row["new"]) < _VALIDATED_NEW_WORDS
    is_short |= words_used(row["earlier"]) < _VALIDATED_EARLIER_WORDS
    if is_short and row["log10_lr"] is not None:
        found.append("There is less text than in the validation, so its error rates may not hold.")
    return found


def _by_place(side: str, entries: list[Entry]) -> list[tuple[str, Entry]]:
    """Return the entries without their paths. The SHA-256 says which file each is."""
    renamed = []
    for number, entry in enumerate(entries, start=1):
        own = entry.copy()
        own["name"] = f"{side} text" + ("s" if entry["parts"] else f" {number}")
        own["parts"] = [(f"{side} text {at}", sha) for at, (_, sha) in enumerate(own["parts"], 1)]
        renamed.append((side.lower(), own))
    return renamed
