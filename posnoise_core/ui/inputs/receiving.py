"""Read uploaded texts, and ask what a file leaves open: which column, and whose messages."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import uuid4

import streamlit as st

from posnoise_core.documents.document import Document
from posnoise_core.documents.writer import Writer
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import natural_order
from posnoise_core.intake.table_rows import ColumnNeededError
from posnoise_core.intake.texts import read_together, with_chats_split
from posnoise_core.plurals import counted
from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action, action_on_value
from posnoise_core.ui.widgets.notices import report, reporting

_Questions = dict[str, Collection | ColumnNeededError]


@dataclass(frozen=True)
class Receiver:
    slot: str
    take: Callable[[list[Document]], None]
    is_one_text: bool = False
    """Whether all that is given together makes one text, and so waits for every answer."""

    def read(self, uploads: Sequence[tuple[str, bytes]]) -> None:
        """Read the uploads. An unreadable file is reported, and the others are taken."""
        by_top = defaultdict(list)  # a folder's files are one collection, as a zip's are
        for name, data in sorted(uploads, key=lambda upload: natural_order(upload[0])):
            by_top[name.partition("/")[0]].append((name, data))
        collections = []
        for own in by_top.values():
            with reporting(self.slot):
                if (files := Files.uploaded(own)).listed:
                    collections.append(self._collection(files))
        self.receive(collections)

    def receive(self, collections: Sequence[Collection]) -> None:
        documents = []
        for collection in map(with_chats_split, collections):
            if collection.is_mixed:
                if collection not in self._questions.values():
                    self._questions[uuid4().hex] = collection
            else:
                with reporting(self.slot):
                    documents += collection.files()
        self._deliver(documents)

    def _deliver(self, documents: Sequence[Document], answered: str = "") -> None:
        self._questions.pop(answered, None)
        waiting = session.tab().widget_memory.setdefault(f"{self.slot}_waiting", [])
        waiting += documents
        if waiting and not (self.is_one_text and self._questions):
            ready, waiting[:] = list(waiting), []
            with reporting(self.slot):
                self.take(ready)

    def ask(self) -> None:
        for key, question in list(self._questions.items()):
            with st.container(border=True, gap="xsmall"):
                if isinstance(question, Collection):
                    self._ask_for_senders(key, question)
                else:
                    self._ask_for_column(key, question)

    @property
    def _questions(self) -> _Questions:
        questions: _Questions = session.tab().questions[self.slot]
        return questions

    def _collection(self, files: Files, column: str | None = None) -> Collection:
        collection, faults = read_together(files, column)
        for fault in faults:
            if isinstance(fault, ColumnNeededError):
                self._questions[f"table_{hash((fault.name, fault.data))}"] = fault.with_traceback(
                    None
                )
            else:
                report(self.slot, str(fault))
        return collection

    def _ask_for_column(self, key: str, table: ColumnNeededError) -> None:
        def chosen(column: str) -> None:
            self._questions.pop(key, None)
            self.receive([self._collection(Files.uploaded([(table.name, table.data)]), column)])

        st.text(f"{table.name} is not added yet.")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label, widget = "Which column holds the messages?", f"{self.slot}_{key}"
            choose = action_on_value(widget, chosen)
            st.selectbox(label, table.columns, index=None, key=widget, on_change=choose)
            self._cancel_button(key)

    def _ask_for_senders(self, key: str, collection: Collection) -> None:
        def add(senders: Sequence[Writer]) -> None:
            with reporting(self.slot):
                self._deliver(collection.written_by(senders).files(), key)

        def described(sender: Writer) -> str:
            words = sum(len(document.text.split()) for document in collection.by_writer[sender])
            return f"{sender.label} ({counted(words, 'word')})"

        st.text(f"{collection.name} has messages by several senders, and is not added yet.")
        senders = st.multiselect(
            "Whose messages are meant?",
            collection.by_writer,
            format_func=described,
            key=f"{self.slot}_{key}",
            help="Choose more than one only if they are one person's addresses or names.",
        )
        with st.container(horizontal=True):
            take, label = action(add, senders), "Add their messages"
            st.button(label, f"{key}_add", on_click=take, disabled=not senders, type="primary")
            self._cancel_button(key)

    def _cancel_button(self, key: str) -> None:
        cancel = action(self._deliver, [], key)
        st.button("Cancel", f"{self.slot}_{key}_cancel", on_click=cancel)
