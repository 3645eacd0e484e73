"""The parts of a case's report that show where its ratio comes from, and how far it holds."""

from collections.abc import Iterator, Sequence

import numpy as np

from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify.comparison import Comparison
from posnoise_core.analysis.verify.sensitivity import LEAST_PART_WORDS, Variant
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.calibration import scale
from posnoise_core.methods.built_in import Evidence, Habit
from posnoise_core.reporting import figures, marker_evidence, sections
from posnoise_core.reporting.blocks import Block, Cell, Heading, Paragraph, Shaded, Table

HABITS_EXPLAINED = (
    "Thousands of patterns count a little each, and strangers share some by chance. Listed are the "
    "heaviest of those that show plainly in the counts. Words in quotes are counted in any letter "
    "case, in the prose that was used. A topic word is one that the masking hides; the word "
    "classes are a tagger's, which errs now and then."
)
NO_VARIANTS = (
    f"This needs two known texts, or a questioned text of {2 * LEAST_PART_WORDS} words. The case "
    "has neither."
)
_SHADED_CHARACTERS, _EXAMPLE_CONTEXT = 12_000, 28


def blocks(findings: Findings) -> Iterator[Block]:
    verdict, evidence = findings.verdict, findings.evidence
    if not (verdict.comparison and evidence):
        return
    yield Heading("The ratio")
    yield Paragraph(
        "It is the product of these factors, and one above 1 speaks for the candidate. Each of "
        "the first three is a measure of the texts, against what strangers get, times a fitted "
        "weight. The others correct for the kind and the length of the texts; none is a prior "
        "probability. The product is then held within the bounds that the validation supports. "
        "Ratios are rounded towards 1."
    )
    yield factors(evidence, verdict.comparison)
    yield from sections.posterior_odds(verdict.log10_lr, "the candidate wrote the text")
    yield from _habits(evidence, verdict)
    yield from marker_evidence.blocks(findings.markers)
    yield Heading("How firm it is")
    if findings.sensitivity:
        yield Paragraph(
            "Less text mostly gives a ratio nearer to 1. One that is further from 1 shows that "
            "the text left out pulled the other way. Each row has its own bounds."
        )
        yield sensitivity_table(findings.sensitivity, verdict.comparison)
    else:
        yield Paragraph(NO_VARIANTS)
    yield from _validation(verdict, verdict.comparison)


def factors(evidence: Evidence, comparison: Comparison) -> Table:
    ratio = comparison.ratio
    rows = [[name, f"× {scale.factor(part)}"] for name, part in evidence.parts.items()]
    inverse = f" = {written}" if (written := scale.as_number(ratio.unbounded))[:2] == "1/" else ""
    rows += [
        ["Their product: the ratio before the bounds", scale.factor(ratio.unbounded) + inverse],
        ["The bounds", scale.between(ratio.bounds)],
        ["The ratio that is reported", scale.written(ratio.log10)],
    ]
    return Table("Ratio", ["Factor", "Value"], rows)


def habit_table(name: str, habits: Sequence[Habit], known_texts: int) -> Table:
    def example(habit: Habit) -> str:
        line = habit.lines[0]
        before = line.before[-_EXAMPLE_CONTEXT:].partition(" ")[2]
        return f"…{before}[{line.match}]{line.after[:_EXAMPLE_CONTEXT].rpartition(' ')[0]}…"

    rows: list[list[Cell]] = [
        [
            habit.name,
            example(habit),
            *(
                f"{uses:,} ({rate:.1f})"
                for uses, rate in zip(habit.counts, habit.rates, strict=False)
            ),
            f"({habit.rates[2]:.2f})",
            f"{habit.known_texts} of {known_texts}",
        ]
        for habit in habits
    ]
    return Table(
        name, ["Habit", "Example", "Questioned", "Known", "Usual", "Known texts with it"], rows
    )


def rates_explained(comparison: Comparison) -> str:
    usual = "the model's training texts, with each kind counting alike"
    return (
        "The tables give the uses, and in brackets the rate per 1,000 words and punctuation marks. "
        f"Of those, the questioned text has {len(comparison.questioned):,} and the known texts "
        f"have {len(comparison.known):,}. The usual rate is that of "
        f"{'your reference texts' if comparison.model.population_size else usual}."
    )


def sensitivity_table(variants: Sequence[Variant], comparison: Comparison) -> Table:
    rows = [
        [name, scale.written(ratio.log10), scale.between(ratio.bounds), scale.wording(ratio.log10)]
        if ratio
        else [name, "", "", "Too little text is left"]
        for name, ratio in (Variant("All the texts", comparison.ratio), *variants)
    ]
    return Table("Firmness", ["Texts", "Ratio", "Bounds", "Result"], rows)


def _habits(evidence: Evidence, verdict: Verdict) -> Iterator[Block]:
    assert verdict.comparison
    yield Heading("Habits")
    yield Paragraph(
        f"{HABITS_EXPLAINED} {rates_explained(verdict.comparison)} The spreadsheet has every use."
    )
    both = {"for": evidence.for_candidate, "against": evidence.against_candidate}
    for way, habits in both.items():
        yield Heading(f"Habits that speak {way} the candidate", 2)
        table = habit_table(f"Habits {way}", habits, len(verdict.prepared.prose.known))
        yield table if habits else Paragraph("None shows plainly in the counts.")
    uses = [[h.name, *line] for habits in both.values() for h in habits for line in h.lines]
    header = ["Habit", "Side", "Text", "Before", "Use", "After"]
    yield Table("Concordance", header, uses, is_printed=False)
    shown = np.cumsum([len(text) for text, _ in evidence.shading]) <= _SHADED_CHARACTERS
    yield Heading("The questioned text", 2)
    yield Paragraph(
        "A solid line marks what speaks for the candidate, and a dotted one what speaks against. "
        "A word is marked for the sum of all the patterns that it is in, so it can differ from a "
        "habit above. Colour marks the heaviest within this text, so both occur whatever the "
        "result. What the text lacks cannot be marked."
        + ("" if shown.all() else " Only the opening is shown."),
        is_small=True,
    )
    yield Shaded(evidence.shading[: shown.sum()])


def _validation(verdict: Verdict, comparison: Comparison) -> Iterator[Block]:
    validation = comparison.validation
    ratios, same = validation.log10_lrs, validation.same_author
    steps, sides = scale.step(ratios), (same, ~same)
    rows: list[list[Cell]] = [
        [
            scale.wording(ratios[steps == step][0]),
            *(int(np.sum(steps[side] == step)) for side in sides),
        ]
        for step in np.unique(steps)[::-1]
    ]
    yield Heading("Validation")
    yield Paragraph(
        f"{verdict.basis} They come from {validation.authors:,} authors, whose number sets the "
        "width of those intervals."
    )
    header = ["Result", "Cases by one author", "Cases by two"]
    yield Table("Validation", header, [*rows, ["All", *(int(side.sum()) for side in sides)]])
    yield figures.tippett(ratios[same], ratios[~same], verdict.log10_lr, "This case")
    yield Paragraph(
        f"The cost of these cases' errors (Cllr) is {validation.cllr:.2f}, where 0 is perfect and "
        "1 is no better than giving no answer. The best calibration would give "
        f"{validation.cllr_min:.2f}."
    )
    rows = [[float(r), "one" if s else "two"] for r, s in zip(ratios, same, strict=True)]
    yield Table("Validation cases", ["log10 ratio", "Authors"], rows, is_printed=False)
