"""The apparatus of essays and papers."""

import re
import textwrap
from collections.abc import Callable
from random import Random

from benchmarks.dresses.parts import (
    Dress,
    Styles,
    above,
    amid,
    below,
    each,
    name,
    repeated,
    said,
    subject,
    title,
    title_case,
    year,
)

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _apa(number: int, r: Random) -> str:
    return (
        f"{name(r)}, A. B., & {name(r)}, C. ({year(r)}). {title(r)}. Journal of "
        f"{subject(r).title()}, {r.randint(2, 60)}({number}), {number}1–{number}9."
    )


def _mla(number: int, r: Random) -> str:
    return f"{name(r)}, {name(r)}. {title_case(r)}. {name(r)} UP, {year(r)}."


def _harvard(number: int, r: Random) -> str:
    return (
        f"{name(r)}, J. ({year(r)}) '{title(r)}', {subject(r).title()} Review, {number}, pp. 4-19. "
        f"Available at: https://example.org/{number} (Accessed: 3 May 2024)."
    )


def _chicago_note(number: int, r: Random) -> str:
    source = f"{name(r)} {name(r)}, {title_case(r)} (London: {name(r)}, {year(r)})"
    return f"{number}. {source if number % 3 else 'Ibid.'}, {r.randint(2, 300)}."


def _ieee(number: int, r: Random) -> str:
    authors = f"K. {name(r)} and L. {name(r)}"
    return f'[{number}] {authors}, "{title(r)}," in Proc. Conf., {year(r)}, pp. 1–8.'


def _vancouver(number: int, r: Random) -> str:
    return f"{number}. {name(r)} AB, {name(r)} C. {title(r)}. J Hist. {year(r)};{number}(2):11-9."


def _at_each_stop(form: Callable[[int, Random], str]) -> Dress:
    """`form` gives what takes the place of the stop, for a paragraph's first sentence."""
    return each(lambda p, n, r: re.sub(r"(?<=[a-z]{4})\.(?= [A-Z]|$)", form(n, r), p, count=1))


def _headed(heading: Callable[[int, Random], str], gap: str = "\n\n") -> Dress:
    return each(lambda p, n, r: f"{heading(n, r)}{gap}{p}" if n % 2 else p, gap)


STYLES: Styles = {
    "title pages": {
        "MLA": above(
            lambda r: (
                f"{name(r)} {name(r)}\nProfessor {name(r)}\nHistory 101\n4 March 2024\n"
                f"{title_case(r)}"
            ),
            "\n",
        ),
        "APA": above(
            lambda r: (
                f"{title_case(r)}\n\n{name(r)} {name(r)}\n\nDepartment of History, Example "
                f"University\n\nHIS 204: Modern {subject(r).title()}\n\nDr. {name(r)}\n\n"
                f"March 4, 2024"
            )
        ),
        "cover sheet": above(
            lambda r: (
                f"Student number: {r.randint(10**7, 10**8)}\nModule code: HI2041\nEssay title: "
                f"Was {subject(r)} to blame? Discuss.\nWord count: 1,480\n\n"
                f"I confirm that this essay is "
                "my own work, and that I have read the rules on plagiarism."
            )
        ),
        "thesis": above(
            lambda r: (
                f"{title(r).upper()}\n\nby\n\n{name(r)} {name(r)}\n\nA dissertation submitted in "
                "partial fulfilment of the requirements for the degree of Master of Arts\n\n"
                "Example "
                "University\n\nSeptember 2023"
            )
        ),
    },
    "reference lists": {
        "APA": below(repeated(_apa, "References\n\n", "\n\n")),
        "APA, no heading": below(repeated(_apa)),
        "APA, wrapped": below(
            repeated(
                lambda n, r: textwrap.fill(_apa(n, r), 60, subsequent_indent="    "), "REFERENCES\n"
            )
        ),
        "MLA": below(repeated(_mla, "Works Cited\n")),
        "Harvard": below(repeated(_harvard, "Reference list:\n\n", "\n\n")),
        "Chicago": below(repeated(_chicago_note, "Notes\n\n")),
        "IEEE": below(repeated(_ieee)),
        "Vancouver": below(repeated(_vancouver, "6. Bibliography\n")),
    },
    "citations": {
        "APA": _at_each_stop(lambda n, r: f" ({name(r)} & {name(r)}, {year(r)}, p. {n})."),
        "Harvard": _at_each_stop(
            lambda n, r: f" (see {name(r)} et al. {year(r)}: 4; {name(r)} 1999a)."
        ),
        "MLA": _at_each_stop(lambda n, r: f" ({name(r)} {n}2-{n}5)."),
        "numeric": _at_each_stop(lambda n, r: f" [{n}, {n + 2}–{n + 4}]."),
    },
    "footnote marks": {
        "raised": _at_each_stop(lambda n, r: f".{n}".translate(_RAISED)),
        "flattened": _at_each_stop(lambda n, r: f".{n}"),
        "bracketed": _at_each_stop(lambda n, r: f".[{n}]"),
        "Markdown": _at_each_stop(lambda n, r: f".[^{n}]"),
    },
    "headings": {
        "title case": _headed(lambda n, r: title_case(r)),
        "capitals, pasted": _headed(lambda n, r: title_case(r).upper(), "\n"),
        "numbered": _headed(lambda n, r: f"2.{n} {title(r)}"),
        "sentence case": _headed(lambda n, r: f"Early work on {subject(r)}"),
        "underlined": _headed(lambda n, r: f"On {subject(r)}\n--------"),
    },
    "numbers and bullets": {
        "1.": each(lambda p, n, r: f"{n}. {p}"),
        "[1]": each(lambda p, n, r: f"[{n}] {p}"),
        "1.1, pasted": each(lambda p, n, r: f"3.{n}\t{p}", "\n"),
        "(a)": each(lambda p, n, r: f"({chr(97 + n % 26)}) {p}"),
        "bare": each(lambda p, n, r: f"{n}  {p}"),
        "bullets": each(lambda p, n, r: f"• {p}", "\n"),
    },
    "block quotations": {
        "indented": amid(lambda r: textwrap.indent(textwrap.fill(said(r), 60), "    ")),
        "tabbed": amid(lambda r: f"\t{said(r)} ({name(r)}, {year(r)}, p. 7)"),
        "quoted and cited": amid(lambda r: f"“{said(r)}” ({name(r)} {year(r)})"),
        "Markdown": amid(lambda r: f"> {said(r)}"),
    },
}
