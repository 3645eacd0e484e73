"""Unlabelled texts, grouped by their writer."""

from posnoise_core.analysis.link.grouping import LEAST_WORDS
from posnoise_core.intake.files import Files
from posnoise_core.intake.texts import sample
from posnoise_core.jobs import group as job
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import job_bar, uploads
from posnoise_core.ui.views.group import choose_pooling, show_grouping
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.jobs import Run

page_header(
    "Group texts",
    "Which of these texts or accounts share a writer? Any may stand alone.",
    ["link", "prose"],
)
job_bar.show_bar("group")
upload = uploads.upload_files(
    job.TEXTS,
    "The texts",
    "Files, a zip, a folder, or a table with a row for each text or post. A text needs "
    f"{LEAST_WORDS} words, and does better with 700.",
)
files = upload.files if upload else example_collections.texts()
by = choose_pooling(files, upload) if upload else None
some = session.visitor().remembered("sample", upload, lambda: sample(Files.uploaded(files)), most=1)
languages.settle(some, "The collection")
grouping = Run("group", [job.TEXTS], {job.BY: by} if by else {}).analyse(
    "Group the texts",
    lambda tagger, progress: job.grouped(Files.uploaded(files), by, tagger, progress),
    example=None if upload else example_collections.TEXTS_STORY,
)
if grouping:
    show_grouping(grouping, files, upload, by)
