"""Take candidates, reference texts and corpora, each with its table of writers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from posnoise_core.corpora import loading
from posnoise_core.corpora.population import Population
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers import matching
from posnoise_core.intake.writers.table import Correction, Corrections, UnconfirmedError, WriterRow
from posnoise_core.plurals import counted
from posnoise_core.ui import session
from posnoise_core.ui.inputs import uploads
from posnoise_core.ui.inputs.writers_table import Correct, show_writers
from posnoise_core.ui.widgets.notices import problem
from posnoise_core.workspace import corrections, slots
from posnoise_core.workspace.corrections import StoredCorrection
from posnoise_core.workspace.upload import NamedBytes, Upload, new_id

CORPUS_HINT = (
    "A zip of PAN folders (with train and test folders, if you have both), PAN pairs with "
    "their truth file, a zip with a folder for each author, or a CSV or JSON Lines file "
    "with author and text. Without one, the presidents' addresses are used."
)
_Loaded = TypeVar("_Loaded")


def upload_writers(
    slot: str, label: str, read: Callable[[Sequence[NamedBytes]], Upload], hint: str
) -> Upload | None:
    """Show an uploader that adds writers to the slot, and return what that holds."""

    def take(given: Sequence[NamedBytes]) -> None:
        further = read(given)
        with session.changing() as workspace:
            slots.add_writers(workspace, slot, further)

    return uploads.upload_to_slot(slot, label, take, hint)


def show_writers_of(slot: str) -> None:
    def correct(by_file: Mapping[str, Correction]) -> None:
        with session.changing() as workspace:
            slots.correct_writers(workspace, slot, Corrections(by_file))

    if upload := session.workspace().upload(slot):
        rows = session.visitor().remembered(
            "rows", upload.id, lambda: [one.row for one in upload.writers], most=4
        )
        _show(slot, rows, correct)


def upload_population(slot: str, label: str, hint: str) -> Population | None:
    upload = upload_writers(slot, label, slots.read_population, hint)
    show_writers_of(slot)
    return upload.authors if upload else None


def upload_corpus(
    slot: str,
    label: str,
    load: Callable[[Files, Corrections], _Loaded],
    hint: str,
    *,
    has_writers: bool = True,
) -> _Loaded | None:
    """Show an uploader and return the corpus. Another takes its place, unless that is faulty."""

    def take(given: Sequence[NamedBytes]) -> None:
        notices: list[str] = []
        corpus = loading.as_corpus(Files.uploaded(given), notices.append)
        loaded = _attempt(load, corpus, Corrections())
        if isinstance(loaded, InputError) and not isinstance(loaded, UnconfirmedError):
            raise loaded
        upload = Upload(corpus.title, tuple(given), None, tuple(notices))
        session.visitor().remembered(slot, upload.id, lambda: loaded, most=1)
        with session.changing() as workspace:
            workspace.uploads[slot] = upload
            workspace.uploads.pop(slot + corrections.SUFFIX, None)

    def correct(by_file: Mapping[str, Correction]) -> None:
        with session.changing() as workspace:
            stored = {file: StoredCorrection(one) for file, one in by_file.items()}
            corrections.add(workspace, slot + corrections.SUFFIX, stored)
            workspace.uploads[slot] = replace(workspace.uploads[slot], id=new_id())

    if not (upload := uploads.upload_to_slot(slot, label, take, hint)):
        return None
    given = Corrections(corrections.by_file(session.workspace(), slot + corrections.SUFFIX))
    remembered = session.visitor().remembered

    def files() -> Files:
        return loading.as_corpus(Files.uploaded(upload.files), lambda notice: None)

    def rows() -> list[WriterRow]:
        if not (has_writers and loading.is_author_collection(files())):
            return []
        return [one.row for one in matching.corrected(loading.match_population(files()), given)]

    loaded = remembered(slot, upload.id, lambda: _attempt(load, files(), given), most=1)
    if isinstance(loaded, InputError) and not isinstance(loaded, UnconfirmedError):
        problem("This corpus cannot be used as it is", str(loaded))
    if listed := remembered("rows", upload.id, lambda: _rows_or_none(rows), most=4):
        _show(slot, listed, correct)
    return None if isinstance(loaded, InputError) else loaded


def _attempt(
    load: Callable[[Files, Corrections], _Loaded], files: Files, given: Corrections
) -> _Loaded | InputError:
    try:
        return load(files, given)
    except InputError as error:
        return error.with_traceback(None)


def _rows_or_none(rows: Callable[[], list[WriterRow]]) -> list[WriterRow]:
    try:
        return rows()
    except InputError:  # it has been told as the corpus's fault
        return []


def _show(slot: str, rows: Sequence[WriterRow], correct: Correct) -> None:
    writers = counted(len({row.writer for row in rows} - {""}), "writer")
    show_writers(slot, f"Who wrote what: {writers}", rows, correct)
