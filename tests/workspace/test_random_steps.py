"""Random steps through a class and a ranking lose nothing, and their reports omit nothing."""

import json
import random
from copy import deepcopy

import pytest

from posnoise_core.cli import console
from posnoise_core.cli.main import main
from posnoise_core.corpora.examples import excerpt
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.writers.table import Correction, Corrections
from posnoise_core.jobs import KINDS, rank, screen
from posnoise_core.progress import silent
from posnoise_core.reporting.blocks import Paragraph, Table
from posnoise_core.stored import job_file
from posnoise_core.stored.keeper import Keeper
from posnoise_core.stored.kept_folder import KeptFolder
from posnoise_core.workspace import jobs, slots
from posnoise_core.workspace.workspace import Workspace

YEARS = {"Polk": 1846, "Grant": 1871, "Wilson": 1914, "Hoover": 1930}
SLOTS = screen.NEW, screen.EARLIER, rank.CANDIDATES


def address(name, later):
    return excerpt(f"{YEARS[name] + later}-{name}-1", 180).text


class User:
    """Acts on a workspace, and keeps an account of its own of what that should hold."""

    def __init__(self, seed, folder, tagger, capsys):
        self.rng, self.folder, self.tagger, self.capsys = (
            random.Random(seed),
            folder,
            tagger,
            capsys,
        )
        self.keeper = Keeper(KeptFolder(folder / "kept"))
        self.keeper.start_keeping()
        self.expected = {slot: {} for slot in SLOTS} | {"questioned": None, "notes": ""}
        """A slot has each text with its writer."""
        self.before, self.ran, self.runs = [], {"screen": [], "rank": []}, 0

    @property
    def workspace(self):
        return self.keeper.workspace

    def held(self, slot):
        """Each text in a slot, with its file's name and its writer."""
        if not (upload := self.workspace.upload(slot)):
            return {}
        if slot == rank.CANDIDATES:
            return {m.documents[0].text: (m.file, m.row.writer) for m in upload.writers}
        if not all(map(self.workspace.upload, SLOTS[:2])):
            return {data.decode(): (name, None) for name, data in upload.files}
        own = (m for m in screen.matching_of(self.workspace) if m.is_new == (slot == screen.NEW))
        return {m.text.document.text: (m.text.name, m.student) for m in own}

    def check(self):
        for slot in SLOTS:
            held = self.held(slot)
            assert held.keys() == self.expected[slot].keys()
            for text, (file, writer) in held.items():
                assert writer in (None, self.expected[slot][text]), file
        questioned = [d.text for d in KINDS["rank"].sample(self.workspace)]
        assert questioned == list(filter(None, [self.expected["questioned"]]))
        assert KINDS["screen"].particulars(self.workspace).notes == self.expected["notes"]

    def changing(self):
        self.before.append(deepcopy(self.expected))
        return self.keeper.changing()

    def add(self):
        slot = self.rng.choice(SLOTS)
        later = 0 if slot == screen.NEW else self.rng.choice((1, 2))
        texts = {address(name, later): name for name in self.rng.sample(list(YEARS), 3)}
        if not (new := {t: name for t, name in texts.items() if t not in self.expected[slot]}):
            return
        # A student's second file has the name of their first.
        given = [(f"{slot}/{name}/essay.txt", text.encode()) for text, name in texts.items()]
        with self.changing() as workspace:
            if slot == rank.CANDIDATES:
                slots.add_writers(workspace, slot, slots.read_candidates(given))
            else:
                screen.add_files(workspace, slot, given)
        self.expected[slot] |= new

    def add_what_is_refused(self):
        with pytest.raises(InputError), self.keeper.changing() as workspace:
            screen.add_files(workspace, screen.NEW, [("class.csv", b"text\nBy nobody.")])

    def replace(self):
        text = address(self.rng.choice(list(YEARS)), 0) + f" So it was, {len(self.before)} times."
        if text != self.expected["questioned"]:
            with self.changing() as workspace:
                workspace.choices[rank.QUESTIONED] = [
                    workspace.add_text(reading.from_text("letter.txt", text))
                ]
            self.expected["questioned"] = text

    def edit(self):
        with self.changing() as workspace:
            workspace.choices["screen/notes"] = self.expected["notes"] = (
                self.expected["notes"] + "Seen. "
            )
            for text_id in jobs.text_ids(workspace, rank.QUESTIONED):
                seen = workspace.texts[text_id]
                self.expected["questioned"] += " And so on."
                workspace.revise_text(
                    text_id, seen, reading.from_text("", self.expected["questioned"])
                )

    def correct(self):
        slot = self.rng.choice(SLOTS[1:])
        if not (held := [(t, file) for t, (file, writer) in self.held(slot).items() if writer]):
            return
        (text, file), name = self.rng.choice(held), self.rng.choice([*YEARS, "Lodger"])
        if name != self.expected[slot][text]:
            with self.changing() as workspace:
                if slot == rank.CANDIDATES:
                    slots.correct_writers(workspace, slot, Corrections({file: name}))
                else:
                    screen.correct(
                        workspace, screen.matching_of(workspace), {file: Correction(name)}
                    )
            self.expected[slot][text] = name

    def remove(self):
        slot = self.rng.choice((screen.NEW, rank.CANDIDATES))
        if held := list(self.held(slot).items()):
            text, (file, _) = self.rng.choice(held)
            with self.changing() as workspace:
                slots.remove_items(workspace, slot, [file])
            del self.expected[slot][text]

    def undo(self):
        if self.before:
            self.keeper.on_record(Workspace.undo)
            self.expected = self.before.pop()

    def restart(self):
        self.keeper.folder.release()
        self.keeper, self.before = Keeper(KeptFolder(self.keeper.folder.path)), []

    def save_and_reopen(self):
        job = self.rng.choice(list(self.ran))
        data = job_file.to_bytes(job, jobs.own_part(self.workspace, job))
        with self.changing() as workspace:
            jobs.begin_anew(workspace, job)
            assert not jobs.has_inputs(workspace, job)
            assert not jobs.history(workspace, job)
            jobs.open_saved(workspace, job, job_file.from_bytes("saved", data)[1])
        # Undoing this would go back to the job's earlier id, and to the runs under that.
        self.keeper.on_record(Workspace.delete_removed)
        self.before = []

    def run(self):
        job = self.rng.choice(list(self.ran))
        needed = SLOTS[:2] if job == "screen" else (rank.CANDIDATES, "questioned")
        if not all(self.expected[one] for one in needed):
            return
        kind, self.runs = KINDS[job], self.runs + 1
        result = kind.run(self.workspace, self.tagger, silent)
        with self.keeper.changing() as workspace:
            workspace.note_analyses(jobs.subject(workspace, job), kind.analyses(result))
        self.ran[job] += kind.analyses(result)
        blocks = kind.report(result, kind.particulars(self.workspace), self.tagger.language).blocks
        (listed,) = (b.rows for b in blocks if isinstance(b, Table) and b.name == "Analyses")
        assert {one.inputs for one in self.ran[job]} == {row[1] for row in listed}

        (command,) = (b.text for b in blocks if isinstance(b, Paragraph) and "run: " in b.text)
        path = self.folder / "saved.posnoise"
        path.write_bytes(job_file.to_bytes(job, jobs.own_part(self.workspace, job)))
        arguments = command.partition("posnoise ")[2].replace("SAVED-FILE", str(path)).split()
        assert main([*arguments, "--json"]) == 0
        out, error = self.capsys.readouterr()
        assert (json.loads(out), error) == (json.loads(json.dumps(kind.records(result))), "")


@pytest.mark.parametrize("seed", range(3))
def test_random_steps(seed, tmp_path, tagger, capsys, monkeypatch):
    monkeypatch.setattr(console, "tagger", lambda language: tagger)
    user = User(seed, tmp_path, tagger, capsys)
    weights = {
        user.add: 7,
        user.add_what_is_refused: 1,
        user.replace: 2,
        user.edit: 2,
        user.correct: 4,
        user.remove: 2,
        user.undo: 4,
        user.restart: 1,
        user.save_and_reopen: 1,
        user.run: 3,
    }
    for step in user.rng.choices(list(weights), list(weights.values()), k=50):
        step()
        user.check()
    assert user.runs
