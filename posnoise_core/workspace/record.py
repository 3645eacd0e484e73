"""The record: an entry for all that the user adds, corrects, removes or runs.

Entries for changes are made by comparing the workspace before and after, so no page can forget
one. Undo takes a change back, but never an analysis: that was seen, and reports list it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from posnoise_core.workspace.history import Analysis

MOST_UNDOABLE = 100


class Change(NamedTuple):
    """What one item of the workspace was and became. None stands for no item."""

    part: str
    key: str
    before: Any
    after: Any


class Step(NamedTuple):
    """What one click or upload changed."""

    id: str
    changes: tuple[Change, ...]

    @property
    def reversed(self) -> "Step":
        back = (one._replace(before=one.after, after=one.before) for one in self.changes)
        return Step(self.id, tuple(back))


class Ran(NamedTuple):
    subject: str
    """The id of the case or the job."""
    analysis: Analysis


@dataclass(frozen=True)
class Record:
    entries: tuple[Step | Ran, ...] = ()
    """The oldest first."""
    undone: tuple[Step, ...] = ()
    """What can be done again. The last was undone last."""

    @property
    def steps(self) -> list[Step]:
        return [entry for entry in self.entries if isinstance(entry, Step)]

    @property
    def runs(self) -> list[Ran]:
        return [entry for entry in self.entries if isinstance(entry, Ran)]

    def analyses(self, subject: str) -> tuple[Analysis, ...]:
        return tuple(run.analysis for run in self.runs if run.subject == subject)

    def with_analyses(self, subject: str, analyses: Iterable[Analysis]) -> "Record":
        present = set(self.analyses(subject))
        new = (Ran(subject, one) for one in dict.fromkeys(analyses) if one not in present)
        return replace(self, entries=(*self.entries, *new))

    def with_step(self, step: Step) -> "Record":
        """Return the record with these changes. Those under one id are undone together."""
        if not step.changes:
            return self
        steps = self.steps
        begun = [steps.pop()] if steps and steps[-1].id == step.id else []
        merged = _merged([change for one in (*begun, step) for change in one.changes])
        dropped = {one.id for one in (*begun, *steps[: 1 - MOST_UNDOABLE])}
        return Record((*self._without(dropped), Step(step.id, merged)))

    def after_undo(self) -> "Record":
        last = self.steps[-1]
        return Record(self._without({last.id}), (*self.undone, last))

    def after_redo(self) -> "Record":
        return Record((*self.entries, self.undone[-1]), self.undone[:-1])

    def _without(self, step_ids: set[str]) -> tuple[Step | Ran, ...]:
        return tuple(e for e in self.entries if isinstance(e, Ran) or e.id not in step_ids)


def changes(
    before: Mapping[str, Mapping[str, Any]], after: Mapping[str, Mapping[str, Any]]
) -> Iterator[Change]:
    """Yield each item that differs. Both arguments hold the workspace's parts by name."""
    for part, old in before.items():
        for key in {**old, **after[part]}:
            was, now = old.get(key), after[part].get(key)
            # Texts can be equal and yet differ in their logs and originals.
            if was is not now and (part == "texts" or was != now):
                yield Change(part, key, was, now)


def _merged(in_order: Sequence[Change]) -> tuple[Change, ...]:
    merged: dict[tuple[str, str], Change] = {}
    for one in in_order:
        merged[one[:2]] = merged.get(one[:2], one)._replace(after=one.after)
    return tuple(merged.values())
