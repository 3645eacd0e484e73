"""The texts of the seminar's exercises. Each was picked because it shows its effect."""

from functools import cache

from posnoise_core.corpora import examples
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population

MASKED_TEXT, LEAKING_TEXT = "Example: Kennedy 1962", "Example: Ford 1975"
HANDOUTS = {"plan": "The plan", "worksheet": "The worksheet", "answers": "The answer key"}


@cache
def false_support() -> Case:
    case = examples.case_of("1818-Monroe-1", "1815-Madison-1", "1816-Madison-1")
    return Case(case.questioned, case.known, "Seminar: Monroe against Madison")


def contemporaries() -> Population:
    return examples.contemporaries(false_support())
