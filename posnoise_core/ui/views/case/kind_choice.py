"""The kind of each side: the model proposes one, and the user can correct it."""

from functools import partial

import streamlit as st

from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.methods.built_in import KINDS
from posnoise_core.ui import session
from posnoise_core.ui.widgets.binding import showing
from posnoise_core.workspace import cases

_SIDES = {"questioned": "Kind of the questioned text", "known": "Kind of the known texts"}
_HELP = (
    "Each kind has its own calibration and error rates. Name the kind if you know it. Choose "
    "“something else” for a kind that is not listed."
)


def choose_kinds(verdict: Verdict) -> None:
    case = session.workspace().case(session.tab().case_id)
    for column, (side, label) in zip(st.columns(2), _SIDES.items(), strict=True):
        setting, proposed = f"{side}_kind", verdict.kinds[side]
        column.selectbox(
            label,
            KINDS,
            index=None,
            format_func=lambda kind: KINDS[kind].capitalize(),
            placeholder=f"Proposed: {KINDS[proposed]}" if proposed else "Choose a kind",
            help=_HELP,
            **showing(
                f"{setting}_{case.id}", getattr(case, setting), partial(_name, case.id, setting)
            ),
        )


def _name(case_id: str, setting: str, before: str | None, after: str | None) -> None:
    with session.changing() as workspace:
        cases.name_kind(workspace, case_id, setting, after)
