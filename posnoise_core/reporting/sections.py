"""What every report has, whatever its question."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version
from math import copysign, log10

from posnoise_core.analysis.inventory import Entry
from posnoise_core.calibration import collections, scale, trials
from posnoise_core.languages import Language
from posnoise_core.reporting.blocks import (
    Block,
    Cell,
    Heading,
    Paragraph,
    Particulars,
    Points,
    Table,
)
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.stored_result import sha256s

REPEAT_SAVED = "posnoise repeat SAVED-FILE"
MACHINE_TEXT = (
    "The result neither detects nor rules out machine-written text, nor imitation, translation or "
    "heavy editing."
)
STYLE_ALONE = "Style alone should never decide a case."
NO_PROBABILITY = (
    "The ratio weighs the findings on style. It is not the probability that anyone wrote the text, "
    "which also depends on all else that is known about the case."
)
LIMITS_OF_A_RATIO = (NO_PROBABILITY, MACHINE_TEXT, STYLE_ALONE)
ONE_WRITER = (
    "The questioned text has one writer, and a candidate's known texts are all that candidate's."
)
ONE_KIND = (
    "The texts are of one kind and of about one time. One person writes differently in a letter "
    "and in an essay, and over the years."
)
RATIO_METHOD = (
    "It then measured how far the questioned and the known texts depart in the same ways, use the "
    "same patterns at the same rates, and share rare ones. Weights that were fitted on texts whose "
    "writers are known turn these measures into a likelihood ratio: how many times as likely such "
    "measures are under one proposition as under the other. The weights depend on the kind of text."
)
_LOG10_PRIORS = (-3, -2, -1, 0, 1)
_PACKAGES = ("posnoise-workbench", "spacy", "numpy", "scipy")
_DECLARATION = (
    "I chose the items and the settings, and have reviewed what was left out of each text. This "
    "report was written by a program from those. To my knowledge it omits no analysis and no "
    "matter that bears on the result."
)
_LITERATURE = (
    "Halvani, O. and Graner, L. (2021). POSNoise: An Effective Countermeasure Against Topic Biases "
    "in Authorship Analysis. ARES 2021. For the masking.",
    "Bevendorff, J., Hagen, M., Stein, B. and Potthast, M. (2019). Bias Analysis and Mitigation in "
    "the Evaluation of Authorship Verification. For plain typography, and the checks.",
    "Brümmer, N. and du Preez, J. (2006). Application-independent evaluation of speaker detection. "
    "Computer Speech and Language 20. For Cllr, the cost of errors by which the method was chosen.",
    "Vergeer, P. and others (2016). Numerical likelihood ratios outputted by LR systems are often "
    "based on extrapolation: When to stop extrapolating? Science and Justice 56. For the bounds.",
)


def opening(question: str, propositions: Sequence[str]) -> Iterator[Block]:
    """Yield the question with its propositions, and the heading under which the result follows."""
    yield Heading("The question")
    yield Paragraph(question)
    yield Points(propositions, are_numbered=True)
    yield Heading("The result")


def next_step(step: str) -> Paragraph:
    return Paragraph(step, "To firm it up.")


def limits(*points: str) -> Iterator[Block]:
    yield Heading("What it does not mean")
    yield Points(points)


def warnings(listed: Sequence[str]) -> Iterator[Block]:
    yield Heading("Warnings")
    yield Points(listed) if listed else Paragraph("None of the checks gave a warning.")


def examiner(particulars: Particulars) -> Iterator[Block]:
    yield Heading("The examiner", on_new_page=True)
    yield Paragraph(particulars.title or "not given", "Case:")
    yield Paragraph(particulars.examiner or "not given", "Examiner:")
    if particulars.notes.strip():
        yield Paragraph(particulars.notes, "Notes:")
    if particulars.computed_by:
        yield Paragraph(
            f"Version {particulars.computed_by} computed this result. The error rates and versions "
            "in this report are those of the later one that wrote it. Run the analysis again to "
            "have them agree.",
            "An earlier result:",
        )
    yield Paragraph(_DECLARATION, "Declaration, which holds only if signed.")
    yield Paragraph(f"\nSigned {'_' * 24} Date {'_' * 14}")


def posterior_odds(log10_lr: float, proposition: str) -> Iterator[Block]:
    """Yield what the ratio makes of several priors, none of which is the program's."""

    printed = copysign(log10(float(scale.times(log10_lr).replace(",", ""))), log10_lr)

    def row(prior: float) -> list[Cell]:
        return [
            _as_odds(prior),
            _as_odds(prior + printed),
            f"{1 / (1 + 10 ** -(prior + printed)):.1%}",
        ]

    yield Heading("What the ratio does to the odds", 2)
    yield Paragraph(
        f"The odds that {proposition} are the odds from all other evidence, times the ratio of "
        f"{scale.as_number(log10_lr)}. Those earlier odds are for the reader to judge. The rows "
        "are examples, and none is proposed for this case."
    )
    header = ["Odds from the other evidence", "With the style", "As a probability"]
    yield Table("Odds", header, list(map(row, _LOG10_PRIORS)))


def _as_odds(log10_odds: float) -> str:
    size = scale.times(log10_odds).removesuffix(".0")
    return f"{size} to 1" if log10_odds >= 0 else f"1 to {size}"


def assumptions(*own: str) -> Iterator[Block]:
    yield Heading("Assumptions")
    yield Paragraph("The program cannot check these. If one fails, the result may not hold.")
    yield Points(
        [
            *own,
            "What remained after leaving out references, quotations and the like is the writer's "
            "own wording, and nobody tried to disguise or imitate a style.",
            "Writers of this kind of text differ as much as those of the validation. A shared "
            "template, teacher or editor makes strangers look alike. Nothing is known of the "
            "validation writers' age, schooling or first language.",
        ]
    )


def items(entries: Iterable[tuple[str, Entry]], *, is_printed: bool = True) -> Iterator[Block]:
    """Yield the section that lists the texts, from pairs of a role and an entry."""
    listed = list(entries)
    rows: list[list[Cell]] = []
    for role, one in listed:
        rows.append(
            [role, one["name"], one["sha256"], one["received"], one["left_out"], one["used"]]
        )
        rows += [["Part of it", *part, None, None, None] for part in one["parts"]]
    received, used = (
        sum(one["received"] for _, one in listed),
        sum(one["used"] for _, one in listed),
    )
    yield Heading("The items")
    yield Paragraph(
        "The SHA-256 is a fingerprint of the file as it was received. Words are what spaces "
        "separate. Rules leave out title pages, references, tables, quoted replies and the like. "
        "They can miss some." + ("" if is_printed else " The spreadsheet lists every item.")
    )
    total: list[Cell] = ["All", "", "", received, received - used, used]
    header = ["Role", "Name", "SHA-256", "Words received", "Left out", "Used"]
    yield Table("Items", header, [*rows, total], is_printed)


def method(language: Language, *own: str) -> Iterator[Block]:
    yield Heading("The method")
    yield Paragraph(
        f"The texts were read as {language.name}. Words that carry the topic were replaced by "
        "their word class (POSNoise), so that only grammar, small words and punctuation "
        "remained. In these, the program counted many thousands of short patterns, and noted how "
        "each text departs from their usual rates."
    )
    yield from map(Paragraph, own)
    yield Paragraph(
        "The masking, the measure of error and the bounds are published. The scoring is this "
        "program's own: it is described and tested in its documentation, and is not peer-reviewed."
    )
    yield Points(_LITERATURE)


def other_analyses(history: Sequence[Analysis], own: Sequence[Analysis]) -> list[str]:
    """Return page one's warning on what else was run, if anything was."""
    if not (others := [one for one in history if one not in own]):
        return []
    were = "1 other analysis was" if len(others) == 1 else f"{len(others):,} other analyses were"
    named = {name for one in own for name in one.singled_out}
    further = dict.fromkeys(n for one in others for n in one.singled_out if n not in named)
    did = "got support" if others[0].questioned_sha256 else "were flagged"
    return [
        f"{were} run on this case. Among several results, one can mislead by chance, so All "
        "analyses lists each."
        + (f" In those, these {did} too: {'; '.join(further)[:300]}." if further else "")
    ]


def all_analyses(history: Sequence[Analysis]) -> Iterator[Block]:
    def result(one: Analysis) -> str:
        names = () if one.questioned_sha256 else one.singled_out
        return f"{one.result}: {'; '.join(names)}" if names else one.result

    yield Heading("All analyses")
    yield Paragraph(
        "These were run in this case, in this order. The program cannot know of any that were run "
        "in another case or by another command."
        + (
            " The published methods read the same texts, so their agreement is no second witness, "
            "and their scores are no ratios."
            if len({one.method for one in history}) > 1
            else ""
        )
    )
    rows = [[one.method, one.inputs, result(one)] for one in history]
    yield Table("Analyses", ["Method", "Inputs", "Result"], rows)


def writers(matching: Sequence[Mapping[str, str]]) -> Iterator[Block]:
    """Yield the table of writers for the spreadsheet, and in print what the examiner changed."""
    if not matching:
        return
    header, rows = list(matching[0]), [list(one.values()) for one in matching]
    if changed := [list(one.values()) for one in matching if "examiner" in one["Note"]]:
        yield Heading("Files that the examiner matched or excluded", 2)
        yield Table("Corrections", header, changed)
    yield Table("Matching", header, rows, is_printed=False)


def versions(
    language: Language, command: str, model: bytes | None = None, *, of_collections: bool = False
) -> Iterator[Block]:
    rows: list[list[Cell]] = [[name, version(name)] for name in _PACKAGES]
    rows += [["Tagger", language.tagger_model.label], ["Seed", str(trials.SEED)]]
    hashes = sha256s(model, language).items()
    rows += [[f"{part.replace('_', ' ').capitalize()}, SHA-256", value] for part, value in hashes]
    if of_collections:
        rows.append(["Thresholds, SHA-256", collections.file_sha256()])
    yield Heading("Repeating this")
    yield Paragraph(f"With the same items and these versions, run: {command}")
    yield Table("Versions", ["Part", "Version"], rows)
