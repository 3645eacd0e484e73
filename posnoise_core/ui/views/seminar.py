"""The worksheet's exercises, each of which opens its page with its texts and settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from posnoise_core.corpora.examples import example_cases
from posnoise_core.masking.distortion import DEFAULT_K
from posnoise_core.reporting import word
from posnoise_core.teaching import lessons, manual, seminar
from posnoise_core.ui import analyses, library, session
from posnoise_core.workspace import cases
from posnoise_core.workspace.saved_case import SavedCase

_USUAL = {"language": None, "k": DEFAULT_K, "variant": "dv-sa", "differences": False}


def _choose(page: str, **choices: object) -> str:
    session.choose(**_USUAL, **{analyses.SETS_LIST_ASIDE: True}, **choices)
    return page


def _example(title: str, tab: str, **choices: object) -> str:
    with session.changing() as workspace:
        session.tab().case_id = cases.open_example(workspace, example_cases()[title])
    session.set_widget_value("case_tab", tab)
    return _choose("case", **choices)


def _false_support(*, with_population: bool) -> str:
    case, population = (
        seminar.false_support(),
        seminar.contemporaries() if with_population else None,
    )
    title = f"{case.name}, with a population" if with_population else case.name
    with session.changing() as workspace:
        opened = (one.id for one in workspace.open_cases.values() if one.title == title)
        session.tab().case_id = next(opened, "") or cases.open_file(
            workspace, title, SavedCase(replace(case, name=title), population=population)
        )
    return _choose("case")


# In the worksheet's order. Each sets the page up, and names it.
_OPENERS: list[Callable[[], str]] = [
    partial(_choose, "compare", **{library.COMPARED: seminar.MASKED_TEXT}),
    partial(_choose, "residual_topics", **{library.SURVEYED: [seminar.LEAKING_TEXT]}),
    partial(_example, "One author", "Evidence"),
    partial(
        _example,
        "Two authors, one topic",
        "Published methods",
        method="coav",
        verdict_masking="POSNoise",
    ),
    partial(_false_support, with_population=False),
    partial(_false_support, with_population=True),
    partial(
        _choose, "learn", lesson=lessons.BASE_RATES, class_size=200, outsiders=4, false_flags=5
    ),
    partial(_choose, "learn", lesson=lessons.PLANTED_BIAS, planted=0),
]


def follow_link() -> None:
    """Open the exercise that a worksheet's link names with ?exercise=N."""
    numbers = {str(number): opener for number, opener in enumerate(_OPENERS, start=1)}
    if opener := numbers.get(session.in_address("exercise")):
        st.switch_page(f"pages/{opener()}.py")


def show_exercises() -> None:
    tasks = manual.sections("seminar/worksheet").items()
    for number, ((heading, task), opener) in enumerate(zip(tasks, _OPENERS, strict=True), start=1):
        with st.container(border=True):
            title, button = st.columns([4, 1])
            title.subheader(heading, anchor=False)
            if button.button(f"Open exercise {number}", width="stretch"):
                st.switch_page(f"pages/{opener()}.py")
            st.markdown(task.partition("\n\n")[2])  # its first paragraph is the link


def offer_handouts() -> None:
    with st.expander("For the teacher: Word files"), st.container(horizontal=True):
        for name, label in seminar.HANDOUTS.items():
            make = partial(word.to_bytes, manual.as_handout(f"seminar/{name}"))
            st.download_button(label, make, f"seminar {name}.docx", on_click="ignore")
