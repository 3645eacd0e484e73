"""The first page. It needs no tagger, which loads meanwhile."""

from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.start import questions
from posnoise_core.ui.widgets import loading

page_header(
    "What do you want to find out?",
    "This workbench compares how texts are written, with their topic hidden. A result is a lead, "
    "not proof.",
)
questions.show_questions()
questions.take_a_text()
questions.offer_practice_files()
loading.mention_download()
