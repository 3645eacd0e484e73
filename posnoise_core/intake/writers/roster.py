"""Match a class's new submissions with each student's earlier work. A doubt is never settled."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from statistics import median_low
from typing import NamedTuple

from posnoise_core.corpora.items import Item, Text, texts_in
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.readers import tables
from posnoise_core.intake.writers import class_tables, exports, name_schemes
from posnoise_core.intake.writers.exports import Owner
from posnoise_core.intake.writers.name_schemes import Scheme, exact_key, loose_keys, spellings
from posnoise_core.progress import Progress, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

MOST_FILES = 10_000


class Submission(NamedTuple):
    text: Text
    is_new: bool
    name: str
    """The student's name alone."""
    student: str
    """The name, with the account where two share it. It is empty if the file counts for nobody."""
    question: str = ""
    """What the user must settle before this file, or this student, can be assessed."""


class _File(NamedTuple):
    item: Item
    text: Text
    owner: Owner | None


def read_class(
    new: Sequence[Item],
    earlier: Sequence[Item],
    column: str | None = None,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
) -> list[Submission]:
    contents = {item.label: item.data for item in new}
    if both := [item.label for item in earlier if contents.get(item.label) == item.data]:
        raise InputError(f"{both[0]}: is both a new submission and earlier work. Keep them apart.")
    # Loose uploads can have one name on both sides.
    earlier = [i._replace(label="earlier/" * (i.label in contents) + i.label) for i in earlier]
    sides = [
        (is_new, item, owner)
        for is_new, items in ((True, new), (False, earlier))
        for item, owner in exports.owners(items)
    ]
    if len(sides) > MOST_FILES:
        raise InputError(f"These are {len(sides):,} files, where {MOST_FILES:,} is the limit.")
    files: dict[bool, list[_File]] = {True: [], False: []}
    for (is_new, _, _), own in zip(
        sides, in_batches(workers, partial(_read, column), sides, progress, "Reading"), strict=True
    ):
        files[is_new] += own
    if empty := [items for is_new, items in ((True, new), (False, earlier)) if not files[is_new]]:
        given = empty[0][0].label if empty[0] else "One side"
        raise InputError(f"{given}: holds no texts. Check that it is the right one.")
    return list(_matched(*_with_owners(files[True], files[False])))


def corrected(matching: Sequence[Submission], students: Mapping[str, str]) -> list[Submission]:
    """`students` gives a student for some of the files, or "" for nobody."""
    if unknown := students.keys() - {one.text.name for one in matching}:
        raise InputError(f"The matching names a file that was not given: {min(unknown)}.")
    known = {exact_key(one.student): (one.name, one.student) for one in matching if one.student}

    def correct(one: Submission) -> Submission:
        if (wanted := students.get(one.text.name, one.student)) == one.student:
            return one
        name, student = known.setdefault(exact_key(wanted), (wanted, wanted))
        return one._replace(name=name or one.name, student=student, question="")

    return list(map(correct, matching))


def unmatched(matching: Sequence[Submission]) -> list[str]:
    """A notice for each file that counts for nobody."""
    return [
        f"{one.text.name} counts for nobody. {one.question or one.text.fault}".strip()
        for one in matching
        if not one.student
    ]


def _read(column: str | None, side: tuple[bool, Item, Owner | None]) -> list[_File]:
    is_new, item, owner = side
    place = item._replace(data=b"")
    if tables.is_table(item.label) and not item.fault:
        try:
            if owner:
                raise InputError(f"{item.label}: is a table, and no prose.")
            return [_File(place, *row) for row in class_tables.rows_of(item, column, is_new=is_new)]
        except InputError as error:
            if len(item.parts) == 1:
                raise
            return [_File(place, Text(item.label, None, str(error)), owner)]
    texts = texts_in(item)
    senders = Collection("", tuple(text.document for text in texts if text.document))
    if senders.is_mixed:
        texts = [Text(item.label, None, f"{item.label}: has several senders: {senders.senders}.")]
    return [_File(place, text, owner) for text in texts]


def _with_owners(
    new: Sequence[_File], earlier: Sequence[_File]
) -> tuple[list[tuple[Text, Owner]], list[tuple[Text, Owner]]]:
    """Files that no export named get their owner from their path. Each source has its scheme."""
    sources: dict[str, list[Item]] = defaultdict(list)
    for file in earlier:
        sources[_source(file.item)] += [] if file.owner else [file.item]

    def keys(files: Sequence[_File], scheme: Scheme | None = None) -> set[str]:
        owners = (f.owner or Owner(scheme(f.item) if scheme else "") for f in files)
        return loose_keys(name for owner in owners for name in _names(owner))

    possible = keys(earlier).union(*(keys(earlier, one) for one in name_schemes.schemes()))
    of_new = name_schemes.best(lambda scheme: len(keys(new, scheme) & possible))
    wanted = keys(new, of_new)
    of_source = {at: name_schemes.best_for(items, wanted) for at, items in sources.items()}
    unmatched: dict[tuple[str, ...], list[Item]] = defaultdict(list)
    for item in (item for items in sources.values() for item in items):
        if not loose_keys([of_source[_source(item)](item)]) & wanted:
            unmatched[item.parts[:-1]].append(item)
    names = {item: of_source[at](item) for at, items in sources.items() for item in items}
    for items in unmatched.values():  # one assignment's folder can have a scheme of its own
        scheme = name_schemes.best_for(items, wanted)
        if len(loose_keys(map(scheme, items)) & wanted) > max(1, len(items) / 2):
            names |= {item: scheme(item) for item in items}

    def new_owner(item: Item) -> Owner:
        name = of_new(item) or item.stem
        return Owner(name, name_schemes.place_of(name, item))

    return (
        [(f.text, f.owner or new_owner(f.item)) for f in new],
        [(f.text, f.owner or Owner(names[f.item] or f.item.stem)) for f in earlier],
    )


def _source(item: Item) -> str:
    return item.parts[0] if len(item.parts) > 1 else ""


def _names(owner: Owner) -> list[str]:
    return [owner.name, owner.account] if owner.is_lasting else [owner.name]


def _matched(
    new: Sequence[tuple[Text, Owner]], earlier: Sequence[tuple[Text, Owner]]
) -> Iterator[Submission]:
    shared = _shared_names([owner._replace(export=()) for _, owner in new], usual=1)
    shared_earlier = _shared_names([owner for _, owner in earlier])
    labels: dict[str, str] = {}

    def label(owner: Owner) -> str:
        is_shared = exact_key(owner.name) in shared and owner.account
        text = f"{owner.name} ({owner.account})" if is_shared else owner.name
        return labels.setdefault(exact_key(text), text)

    by_key, by_spelling = defaultdict(set), defaultdict(set)
    for text, owner in new:
        yield Submission(text, True, owner.name, label(owner))
        for name in filter(None, _names(owner)):
            by_key[exact_key(name)].add(owner)
            for spelling in spellings(name):
                by_spelling[spelling].add(owner)

    accounts = [{exact_key(o.account) for _, o in side if o.is_lasting} for side in (new, earlier)]
    have_like_accounts = bool(accounts[0] & accounts[1])
    as_spelt = {(owner.export, exact_key(owner.name)) for _, owner in earlier}
    for text, owner in earlier:
        by_account = by_key[exact_key(owner.account)] if owner.is_lasting else set()
        fitting = by_account or by_key[exact_key(owner.name)]
        # "Oak Red" is someone else if this export also has a "Red Oak".
        fitting = fitting or {
            other
            for spelling in spellings(owner.name)
            for other in by_spelling[spelling]
            if (owner.export, exact_key(other.name)) not in as_spelt
        }
        students = sorted(set(map(label, fitting)))
        has_other_account = owner.is_lasting and have_like_accounts
        is_doubtful = not by_account and (
            exact_key(owner.name) in shared_earlier or has_other_account
        )
        if by_account and not any(_may_be_one(owner, other) for other in by_account):
            question = (
                f"{owner.account} is {owner.name} here, and {min(by_account).name} in the new "
                "submissions. Say whose this file is."
            )
            yield Submission(text, False, min(by_account).name, "", question)
        elif len(students) > 1 or (students and is_doubtful):
            question = f"Two students may be called {owner.name}. Say whose this file is."
            yield Submission(text, False, min(fitting).name, "", question)
        elif students:
            yield Submission(text, False, min(fitting).name, students[0])
        else:
            yield Submission(text, False, owner.name, label(owner))


def _may_be_one(owner: Owner, other: Owner) -> bool:
    """Of two with one account. Either may have no name but that."""
    is_nameless = owner.name == owner.account or exact_key(other.name) == exact_key(owner.account)
    return is_nameless or bool(spellings(owner.name) & spellings(other.name))


def _shared_names(owners: Sequence[Owner], usual: int | None = None) -> set[str]:
    """Names with more accounts than is usual: one folder can hold several assignments' exports."""
    accounts: dict[tuple[str, ...], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for owner in owners:
        if owner.account:
            accounts[owner.export][exact_key(owner.name)].add(owner.account)
    return {
        name
        for export in accounts.values()
        for most in [usual or (median_low(map(len, export.values())) if len(export) > 2 else 1)]
        for name, own in export.items()
        if len(own) > most
    }
