"""Unlabelled texts, grouped by their writer."""

from posnoise_core.analysis.link.grouping import LEAST_WORDS, Grouping, group, read_texts
from posnoise_core.intake.files import Files
from posnoise_core.intake.texts import sample
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress, between
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import uploads
from posnoise_core.ui.views.group import choose_pooling, show_grouping
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.jobs import Run

page_header(
    "Group texts",
    "Which of these texts or accounts share a writer? Any may stand alone.",
    ["link", "prose"],
)
upload = uploads.upload_files(
    "group_texts",
    "The texts",
    "Files, a zip, a folder, or a table with a row for each text or post. A text needs "
    f"{LEAST_WORDS} words, and does better with 700.",
)
files = upload.files if upload else example_collections.texts()
by = choose_pooling(files, upload) if upload else None


def analysis(tagger: Tagger, progress: Progress) -> Grouping:
    reading = between(progress, 0, 0.3)
    texts = read_texts(Files.uploaded(files), tagger.language, progress=reading, by=by)
    return group(texts, tagger, progress=between(progress, 0.3, 1))


some = session.visitor().remembered("sample", upload, lambda: sample(Files.uploaded(files)), most=1)
languages.settle(some, "The collection")
story = None if upload else example_collections.TEXTS_STORY
if grouping := Run("group", ["group_texts"], {"group_by": by} if by else {}).analyse(
    "Group the texts", analysis, example=story
):
    show_grouping(grouping, files, upload, by)
