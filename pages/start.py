"""The first page. It needs no tagger, which loads meanwhile."""

from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.views import start
from posnoise_core.ui.widgets import loading

page_header(
    "What do you want to find out?",
    "This workbench compares how texts are written, with their topic hidden. A result is a lead, "
    "not proof.",
)
start.show_questions()
start.take_a_text()
start.offer_practice_files()
loading.mention_download()
