"""Passages that several students have: the assignment's prompt, or one another's words."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from typing import TypedDict

from posnoise_core.documents.document import Document
from posnoise_core.documents.overlap import RUN_WORDS, RunIndex, runs_of, shared_spans
from posnoise_core.documents.recurrence import LEAST_WORDS, with_recurring
from posnoise_core.documents.spans import Kind, Span

_STUDENTS_WITH_A_PROMPT = 3
# A passage that this share of a large class has is a template, however long it is.
_SHARE_WITH_A_TEMPLATE, _LEAST_WITH_A_TEMPLATE = 0.3, 5
_LEAST_SHARED_WORDS, _PASSAGES_KEPT, _SHARE_OF_A_COPY = 20, 5, 0.5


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


def without_prompts(
    texts: Mapping[str, Sequence[Document]], prompts: Sequence[Document] = ()
) -> dict[str, list[Document]]:
    """Return each student's documents with the given prompts marked, and those that recur.

    What makes up most of a text is no prompt, however many have it.
    """
    given = runs_of(prompt.text for prompt in prompts)
    every = [with_passages(one, given) for own in texts.values() for one in own]
    owners = [at for at, own in enumerate(texts.values()) for _ in own]
    marked = list(map(_marker(every, owners), every))
    others = [
        at
        for at, one in enumerate(every)
        if len(marked[at].prose) > _SHARE_OF_A_COPY * len(one.prose)
    ]
    if len(others) < len(every):
        marked = list(
            map(_marker([every[at] for at in others], [owners[at] for at in others]), every)
        )
    in_order = iter(marked)
    return {student: [next(in_order) for _ in own] for student, own in texts.items()}


def with_passages(document: Document, runs: Set[int], least_words: int = RUN_WORDS) -> Document:
    """Return the document with the passages that have these runs marked as recurring."""
    spans = shared_spans(document.blanked, runs) if runs else ()
    long = [s for s in spans if len(document.text[slice(*s)].split()) >= least_words]
    return document.with_spans(Span(*span, Kind.RECURRING) for span in long) if long else document


def _marker(documents: Sequence[Document], owners: Sequence[int]) -> Callable[[Document], Document]:
    """Return a function that marks what several of these documents' owners have."""
    if not documents:
        return lambda document: document
    index = RunIndex(document.blanked for document in documents)
    prompts = index.common_runs(owners, _STUDENTS_WITH_A_PROMPT)
    many = max(_LEAST_WITH_A_TEMPLATE, round(_SHARE_WITH_A_TEMPLATE * len(set(owners))))
    templates = index.common_runs(owners, many)
    return lambda one: with_passages(
        with_recurring([one], stock=prompts)[0], templates, LEAST_WORDS
    )


def copies(found: Sequence[Shared], new: Mapping[str, str]) -> list[list[str]]:
    """Return the groups of students whose submissions are mostly one text, the largest first."""
    groups: dict[str, set[str]] = {}
    for one in found:
        student, classmate = one["student"], one["classmate"]
        if one["words"] > _SHARE_OF_A_COPY * len(new[student].split()):
            joined = groups.get(student, {student}) | groups.get(classmate, {classmate})
            groups |= dict.fromkeys(joined, joined)
    distinct = {tuple(sorted(group)) for group in groups.values()}
    return list(map(list, sorted(distinct, key=lambda group: (-len(group), group))))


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
