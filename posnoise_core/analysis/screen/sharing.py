"""Passages that several students have: the assignment's prompt, or one another's words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict

from posnoise_core.documents.document import Document
from posnoise_core.documents.overlap import RUN_WORDS, RunIndex, runs_of, shared_spans
from posnoise_core.documents.recurrence import LEAST_WORDS, with_recurring
from posnoise_core.documents.spans import Kind, Span

_STUDENTS_WITH_A_PROMPT = 3
# A passage that this share of a large class has is a template, however long it is.
_SHARE_WITH_A_TEMPLATE, _LEAST_WITH_A_TEMPLATE = 0.3, 5
_LEAST_SHARED_WORDS, _PASSAGES_KEPT = 20, 5


class Recurring(TypedDict):
    passage: str
    students: list[str]


class Shared(TypedDict):
    student: str
    classmate: str
    is_earlier: bool
    """Whether the passages stand in the classmate's earlier work."""
    words: int
    passages: list[str]
    """The longest few."""


def without_prompts(texts: Mapping[str, Sequence[Document]]) -> dict[str, list[Document]]:
    """Return each student's documents with their prompts marked."""
    owners = [at for at, own in enumerate(texts.values()) for _ in own]
    if not owners:
        return {student: [] for student in texts}
    index = RunIndex(document.blanked for own in texts.values() for document in own)
    prompts = index.common_runs(owners, _STUDENTS_WITH_A_PROMPT)
    many = max(_LEAST_WITH_A_TEMPLATE, round(_SHARE_WITH_A_TEMPLATE * len(texts)))
    templates = index.common_runs(owners, many)

    def marked(document: Document) -> Document:
        spans = shared_spans(document.blanked, templates) if templates else ()
        long = (s for s in spans if len(document.text[slice(*s)].split()) >= LEAST_WORDS)
        with_prompts = with_recurring([document], stock=prompts)[0]
        return with_prompts.with_spans(Span(*span, Kind.RECURRING) for span in long)

    return {student: list(map(marked, own)) for student, own in texts.items()}


def recurring(submissions: Mapping[str, Sequence[Document]]) -> list[Recurring]:
    """Few students with one passage may have copied it, so the user must see who has each."""
    holders: dict[int, dict[str, str]] = defaultdict(dict)
    for student, documents in submissions.items():
        for document in documents:
            for span in document.left_out:
                passage = " ".join(document.text[span.start : span.end].split())
                if span.kind == Kind.RECURRING and (runs := runs_of([passage])):
                    # The least run names a passage, wherever exactly it was cut.
                    holders[min(runs & holders.keys() or runs)][student] = passage
    listed = (
        Recurring(passage=min(own.values(), key=len), students=list(own))
        for own in holders.values()
    )
    return sorted(listed, key=lambda one: (-len(one["students"]), one["passage"]))


def shared(new: Mapping[str, str], earlier: Mapping[str, str]) -> Iterator[Shared]:
    """Yield the passages that students share. Both arguments give each student's prose."""
    sources = [(s, text, False) for s, text in new.items()]
    sources += [(s, text, True) for s, text in earlier.items()]
    index = RunIndex(text for _, text, _ in sources) if new else None
    for student, text in new.items():
        assert index
        for at in (index.counts(text) > _LEAST_SHARED_WORDS - 2 * RUN_WORDS).nonzero()[0]:
            classmate, source, is_earlier = sources[at]
            if classmate == student:
                continue
            found = (text[slice(*span)] for span in shared_spans(text, runs_of([source])))
            passages = sorted((p for p in found if len(p.split()) >= LEAST_WORDS), key=len)[::-1]
            if (words := sum(len(passage.split()) for passage in passages)) >= _LEAST_SHARED_WORDS:
                yield Shared(
                    student=student,
                    classmate=classmate,
                    is_earlier=is_earlier,
                    words=words,
                    passages=passages[:_PASSAGES_KEPT],
                )
