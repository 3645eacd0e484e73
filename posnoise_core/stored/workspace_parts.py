"""A workspace as an index and its parts: a zip for each text, upload and result.

Kept work has them in a folder, and a saved job in one zip.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake.readers.archives import unzipped
from posnoise_core.stored import kept_jobs_format1, kept_work_format1
from posnoise_core.stored.entries import (
    EntryReader,
    EntryWriter,
    read_history,
    read_result,
    refusing_damage,
    string,
    strings,
)
from posnoise_core.workspace.upload import Upload
from posnoise_core.workspace.workspace import OpenCase, RunResult, Workspace

FORMAT_VERSION = 2
# By format, that of the case file whose entries it has.
_ENTRY_VERSIONS = {1: 2, 2: 3}
_ENTRY, _MOST_PART_MEGABYTES = "part.json", 4000
_Part = TypeVar("_Part")
Part = Document | Upload | RunResult


def index_of(workspace: Workspace, store: Callable[[Part], str]) -> dict[str, object]:
    """Return the index. `store` keeps a part, and returns its name."""
    texts = {at: store(document) for at, document in workspace.texts.items()}
    uploads = {slot: store(upload) for slot, upload in workspace.uploads.items()}
    return {
        "format_version": FORMAT_VERSION,
        "texts": texts,
        "uploads": uploads,
        "results": {slot: list(map(store, own)) for slot, own in workspace.results.items()},
        "cases": list(map(_case_entry, workspace.cases.values())),
        "choices": workspace.choices,
        "analyses": workspace.record.runs,
        # Only so that a damaged part can be named.
        "titles": {texts[at]: document.name for at, document in workspace.texts.items()}
        | {uploads[slot]: upload.title for slot, upload in workspace.uploads.items()},
    }


def part_bytes(part: Part) -> bytes:
    writer = EntryWriter()
    if isinstance(part, Document):
        return writer.zipped(_ENTRY, writer.document(part))
    entry = _upload_entry(part, writer) if isinstance(part, Upload) else _result_entry(part, writer)
    return writer.zipped(_ENTRY, entry)


class PartsReader:
    """Reads all the parts that it can."""

    def __init__(self, name: str, index: bytes, fetch: Callable[[str], bytes]) -> None:
        """Raise InputError if the index is damaged, or is from a newer version."""
        self._fetch, self._is_damaged = fetch, f"{name}: is damaged."
        with refusing_damage(self._is_damaged):
            self._index = json.loads(index)
            self.version: int = self._index["format_version"]
            if self.version > FORMAT_VERSION:
                raise InputError(f"{name}: is from a newer version. Update POSNoise Workbench.")
            self._entry_version = _ENTRY_VERSIONS[self.version]
        self.parts: dict[str, object] = {}
        self.damaged: dict[str, str] = {}
        """By a part's name, what it held, in words."""

    def workspace(self) -> Workspace:
        index = self._index
        with refusing_damage(self._is_damaged):
            workspace = Workspace(
                dict(self._each(index["texts"], "the text", lambda e, r: r.document(e))),
                {case.id: case for case in map(_case, index["cases"])},
                dict(self._each(index["uploads"], "the upload", _upload)),
                {slot: self._results(slot, names) for slot, names in index["results"].items()},
                dict(index["choices"]),
            )
            if self.version == 1:
                kept_work_format1.renew_fingerprints(workspace)
                kept_jobs_format1.migrate(workspace, index)
            for subject, entry in index.get("analyses", ()):
                workspace.note_analyses(string(subject), read_history([entry]))
            return workspace

    def _results(self, slot: str, names: list[str]) -> tuple[RunResult, ...]:
        read = self._each(dict(zip(names, names, strict=True)), f"a result of “{slot}”", _result)
        return tuple(result for _, result in read)

    def _each(
        self, names: Mapping[str, str], what: str, read: Callable[[Any, EntryReader], _Part]
    ) -> Iterator[tuple[str, _Part]]:
        for key, name in names.items():
            try:
                members = unzipped(name, self._fetch(name), _MOST_PART_MEGABYTES)
                with refusing_damage(name):
                    reader = EntryReader(members, self._entry_version)
                    self.parts[name] = value = read(json.loads(members[_ENTRY]), reader)
            except (InputError, FileNotFoundError, KeyError):
                title = self._index.get("titles", {}).get(name)
                self.damaged[name] = f"{what} “{title}”" if title else what.replace("the", "one", 1)
            else:
                yield key, value


def _case_entry(case: OpenCase) -> object:
    return {**vars(case), "stored_result": case.stored_result and case.stored_result._asdict()}


def _case(entry: Any) -> OpenCase:
    case = OpenCase(**{name: value for name, value in entry.items() if name != "history"})
    return replace(case, known=strings(case.known), stored_result=read_result(case.stored_result))


def _upload_entry(upload: Upload, writer: EntryWriter) -> object:
    authors = None if upload.matches else upload.authors  # or else they are made from those
    return {
        **vars(upload),
        "files": writer.files(upload.files),
        "book": upload.book and writer.book(upload.book),
        "matches": writer.matches(upload.matches),
        "authors": authors and [authors.name, writer.authors(authors.authors)],
    }


def _upload(entry: Any, reader: EntryReader) -> Upload:
    title, notices = string(entry["title"]), strings(entry["notices"])
    are_candidates, authors = bool(entry.get("are_candidates")), None
    if matches := reader.matches(entry.get("matches", ())):
        upload = Upload.of_writers(title, matches, notices, are_candidates=are_candidates)
        return replace(upload, id=entry["id"])
    if entry["authors"]:
        name, entries = entry["authors"]
        authors = Population(name, reader.authors(entries))
    files = reader.files(entry["files"])
    book = None if entry.get("book") is None else reader.book(entry["book"])
    return Upload(
        title, files, authors, notices, entry["id"], are_candidates=are_candidates, book=book
    )


def _result_entry(result: RunResult, writer: EntryWriter) -> object:
    writer.members |= {} if result.file is None else {"file": result.file}
    return result._replace(file=None)._asdict()


def _result(entry: Any, reader: EntryReader) -> RunResult:
    return RunResult(**entry)._replace(file=reader.members.get("file"))
