"""Begin a class, a ranking, a grouping or a scan anew, save it, and open a saved one."""

import streamlit as st

from posnoise_core.intake.listing import MAX_MEGABYTES
from posnoise_core.intake.saved_files import noun
from posnoise_core.languages import all_languages
from posnoise_core.reporting.blocks import file_name
from posnoise_core.stored import case_file, job_file
from posnoise_core.ui import session
from posnoise_core.ui.inputs import uploads
from posnoise_core.ui.widgets.actions import change
from posnoise_core.ui.widgets.downloads import fresh_download_button
from posnoise_core.ui.widgets.notices import show_reports
from posnoise_core.workspace import jobs

_CODES = [language.code for language in all_languages()]


def show_bar(job: str) -> None:
    what, slot = noun(job), f"saved_{job}"

    def open_file(name: str, data: bytes) -> None:
        _, saved = job_file.from_bytes(name, data, job)
        with session.changing() as workspace:
            jobs.open_saved(workspace, job, saved)
        if saved.choices.get("language") in _CODES:
            session.choose(language=saved.choices["language"])

    def as_bytes() -> bytes:
        code = session.choice("language")
        own = jobs.own_part(session.workspace(), job, code if code in _CODES else None)
        return job_file.to_bytes(job, own)

    has_inputs = jobs.has_inputs(session.workspace(), job)
    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        if has_inputs:
            name = file_name(session.choice(f"{job}/title") or what, case_file.SUFFIX)
            help_text = "One file with all its texts, not encrypted."
            fresh_download_button(
                f"Save the {what}", as_bytes, name, help=help_text, width="content"
            )
        st.button(f"New {what}", on_click=change(jobs.begin_anew, job), disabled=not has_inputs)
        with st.popover(f"Open a saved {what}"):
            label = f"A .posnoise file. It takes the open {what}'s place, which can be undone"
            uploads.upload_file(slot, label, open_file, MAX_MEGABYTES)
    show_reports(slot, f"This {what} was not opened")
