"""A class's flags, and what the user can do with one student."""

from functools import partial

import streamlit as st

from posnoise_core.analysis.screen.result import Screening
from posnoise_core.jobs.screen import assignment_of, case_of
from posnoise_core.reporting import formats, pdf, screen_report, student_report
from posnoise_core.reporting.blocks import Particulars, file_name
from posnoise_core.reporting.student_report import OwnResult
from posnoise_core.ui import session
from posnoise_core.ui.views.screen.class_intake import ChosenClass
from posnoise_core.ui.widgets import reports
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.downloads import fresh_download_button
from posnoise_core.ui.widgets.notices import caution
from posnoise_core.ui.widgets.ratio_bars import show_ratios

_MOST_NAMED = 10


def show_screening(screening: Screening, chosen: ChosenClass) -> None:
    if copying := screen_report.copying(screening):
        caution("Submissions that are mostly one text", "\n".join(copying))
    particulars = reports.show_result(
        reports.Answer(
            screen_report.headline(screening),
            [_flagged(screening), screen_report.NO_FINDING, screen_report.rivalry(screening)],
            partial(_show_bars, screening),
            screen_report.by_chance(screening, session.language()),
            screen_report.next_step(screening),
            [screen_report.population(screening)],
        ),
        partial(screen_report.report, screening, language=session.language()),
        chosen.new.title if chosen.new else "Example class",
        "screen",
    )
    reports.show_table(screen_report.table(screening))
    st.caption(f"{screen_report.RATIO} To read a student's warnings, choose them below.")
    _show_student(screening, chosen, particulars)
    if screening["shared"]:
        st.markdown("**Passages that two students share.** That does not say who wrote them.")
        reports.show_table(screen_report.shared_table(screening))
    if screening["recurring"]:
        st.markdown("**Left out as the prompt, or as recurring.** Check that none is copied work.")
        reports.show_table(screen_report.recurring_table(screening))


def _flagged(screening: Screening) -> str:
    names = [row["student"] for row in screening["rows"] if row["flagged"]]
    return f"Flagged: {'; '.join(names)}." if 0 < len(names) <= _MOST_NAMED else ""


def _show_bars(screening: Screening) -> None:
    if scored := {
        r["student"]: r["log10_lr"] for r in screening["rows"] if r["log10_lr"] is not None
    }:
        threshold = screening["rows"][0]["threshold"] or 0.0
        lines = {"Flagged below": threshold} if screening["is_own_population"] else {}
        flags = [row["flagged"] for row in screening["rows"] if row["student"] in scored]
        show_ratios(list(scored), list(scored.values()), lines, "Fit to their earlier work", flags)


def _show_student(screening: Screening, chosen: ChosenClass, particulars: Particulars) -> None:
    by_name = {row["student"]: row for row in screening["rows"]}
    if not by_name:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        binding = bound("student", next(iter(by_name)), among=by_name)
        row = by_name[st.selectbox("One student", by_name, width=350, **binding)]
        has_case = bool(row["new"] and row["earlier"])
        reports.case_button(
            lambda: case_of(
                row,
                screening,
                chosen.matching,
                session.language(),
                assignment_of(session.workspace()).prompts,
            ),
            disabled=not has_case,
        )
        own = OwnResult.of(screening, row, particulars)
        make = partial(student_report.report, own, session.language())
        ending = " screening report." + ("docx" if pdf.why_unavailable() else "pdf")
        name = file_name(f"{own.name} ", ending)
        fresh_download_button(
            "This student's own report",
            lambda: formats.to_bytes(make(), name),
            name,
            width="content",
        )
    st.text("\n".join([*screen_report.remarks(row), *row["warnings"]]))
    st.caption(
        "A case shows the texts and the evidence. Its ratio can be many times stronger or weaker "
        "than the one here. Quote this one, which also allows for how well the other submissions "
        "fit their students. "
        "Edits there do not reach the flag: for that, correct the file "
        "and screen again. A student's own report and case name no classmate and no file."
    )
