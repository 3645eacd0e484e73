import json
from dataclasses import replace
from pathlib import Path

import pytest

from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.documents.writer import Writer
from posnoise_core.errors import InputError
from posnoise_core.stored import case_file, kept_folder, opening_code
from posnoise_core.stored.keeper import Keeper
from posnoise_core.stored.kept_folder import KeptFolder
from posnoise_core.workspace import cases
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.step_wording import described
from posnoise_core.workspace.upload import Upload
from posnoise_core.workspace.workspace import RunResult, Workspace

EVERY_FIELD = Path(__file__).parents[1] / "released/7d71203/every-field.posnoise"
LETTER, NOTE = Document("letter.txt", "Dear all.", b"Dear all."), Document("note.txt", "Later.")


@pytest.fixture
def workspace():
    workspace = Workspace()
    letter, note = map(workspace.add_text, (LETTER, NOTE))
    workspace.change_case("a", questioned=letter, known=(note,), notes="Seen.")
    return workspace


def names(workspace):
    return [document.name for document in workspace.own_texts.values()]


def test_a_removed_text_comes_back_into_its_case_also_if_its_name_was_taken(workspace):
    workspace.remove(letter := workspace.id_of(LETTER))
    assert cases.as_file(workspace, "a") is None
    workspace.add_text(replace(LETTER, text="Another."))
    workspace.restore(letter)
    assert names(workspace) == ["(2) letter.txt", "note.txt", "letter.txt"]
    assert cases.as_file(workspace, "a").case.questioned.text == "Dear all."


def test_renaming_is_logged_and_never_merges(workspace):
    letter = workspace.id_of(LETTER)
    for faulty in ("note.txt", " ", "Example: Kennedy 1962"):
        with pytest.raises(InputError):
            workspace.rename_text(letter, faulty)
    workspace.rename_text(letter, " Exhibit  A")
    questioned = cases.as_file(workspace, "a").case.questioned
    assert (questioned.name, questioned.changes) == ("Exhibit A", ("renamed from letter.txt",))


def test_two_tabs_that_start_from_the_same_state_both_keep_their_changes(workspace):
    letter, (note,) = workspace.id_of(LETTER), workspace.case("a").known
    for tab in ("one", "two"):
        cases.write_notes(workspace, "a", "Seen.", f"Seen by {tab}.")
        cases.change_known(workspace, "a", [note], [note, tab])
        workspace.revise_text(letter, LETTER, replace(LETTER, text=f"Dear {tab}."))
    case = workspace.case("a")
    assert case.notes.split("\n")[::3] == ["Seen by one.", "Seen by two."]
    assert case.known == (note, "one", "two")
    assert [d.text for d in workspace.texts.values()] == ["Dear one.", "Later.", "Dear two."]


def test_an_example_takes_no_notes_along_and_gives_none(workspace, one_author, two_authors):
    example = cases.open_example(workspace, one_author)
    assert cases.open_example(workspace, two_authors) == example != "a"
    cases.write_notes(workspace, example, "", "On Reagan.")
    assert cases.for_own_texts(workspace, example) not in workspace.cases
    assert cases.open_example(workspace, one_author) != example
    assert [case.notes for case in workspace.cases.values()] == ["Seen.", "On Reagan.", ""]


def test_a_version_1_case_opens_beside_the_others_with_its_result(workspace):
    saved = case_file.from_bytes("c", EVERY_FIELD.read_bytes())
    case_id = cases.open_file(workspace, "c", saved)
    assert cases.as_file(workspace, case_id, saved.settings) == replace(saved, result=None)
    assert workspace.case("a").notes == "Seen."
    workspace.rename_text(workspace.case(case_id).questioned, "Exhibit A")
    assert cases.stored_result(workspace, case_id).log10_lr == pytest.approx(-0.0587, abs=1e-4)
    workspace.remove(workspace.upload(f"{case_id}/{cases.MODEL}").id)
    assert cases.stored_result(workspace, case_id) is None


@pytest.fixture
def keeper(tmp_path, workspace):
    keeper = Keeper(KeptFolder(tmp_path / "kept/work"))
    keeper.workspace = workspace
    return keeper


def restarted(keeper):
    keeper.folder.release()
    return Keeper(KeptFolder(keeper.folder.path))


def as_plain(workspace):
    return {
        "texts": {at: vars(document) for at, document in workspace.texts.items()},
        "uploads": {
            s: vars(u) | {"authors": u.authors and vars(u.authors)}
            for s, u in workspace.uploads.items()
        },
        **{name: getattr(workspace, name) for name in ("cases", "results", "choices")},
        "analyses": workspace.record.runs,
    }


def test_all_is_kept_but_only_when_asked(keeper, tmp_path):
    with keeper.changing() as workspace:
        cases.open_file(workspace, "c", case_file.from_bytes("c", EVERY_FIELD.read_bytes()))
        corpus = workspace.uploads["corpus"] = Upload("c.zip", (("c.zip", b"PK"),), None, ("Odd.",))
    assert not list(tmp_path.iterdir())
    keeper.start_keeping()
    with keeper.changing() as workspace:
        workspace.add_result("build", RunResult("f", [corpus.id], {"seed": 1}, [[0.5]], b"zip"))
        workspace.choices["k"] = 300
    assert as_plain(restarted(keeper).workspace) == as_plain(keeper.workspace)


def test_what_is_removed_or_deleted_leaves_the_disk(keeper, tmp_path):
    keeper.start_keeping()
    with keeper.changing() as workspace:
        population = Population("p", [Author(Writer("A"), (NOTE,))])
        workspace.uploads["a/population"] = upload = Upload("p", (), population)
        workspace.add_result("audit", RunResult("f", [upload.id], {}, ["Later."]))
    assert len(list(tmp_path.rglob("*.zip"))) == 4
    with keeper.changing() as workspace:
        workspace.remove("a")
        workspace.remove(workspace.id_of(NOTE))
    assert len(list(tmp_path.rglob("*.zip"))) == 1
    assert "Seen." not in (keeper.folder.path / "workspace.json").read_text()
    keeper.delete_kept()
    assert not list((tmp_path / "kept").iterdir())
    assert names(keeper.workspace) == ["letter.txt"]


@pytest.mark.parametrize("writes_before_the_fault", range(3))
def test_a_save_that_is_cut_off_leaves_the_earlier_work(
    keeper, monkeypatch, writes_before_the_fault
):
    keeper.start_keeping()
    before, write, writes = as_plain(keeper.workspace), kept_folder._write, []

    def failing(path, data):
        writes.append(path)
        write(path, data[: 5 if len(writes) > writes_before_the_fault else None])
        if len(writes) > writes_before_the_fault:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, keeper.changing() as workspace:
        patch.setattr(kept_folder, "_write", failing)
        workspace.texts = {"x": Document("x", "One."), "y": Document("y", "Two.")}
    assert "in memory only" in keeper.problem
    reopened = restarted(keeper)
    assert as_plain(reopened.workspace) == before
    reopened.folder.release()
    with keeper.changing():
        pass
    assert (keeper.problem, names(restarted(keeper).workspace)) == ("", ["x", "y"])


@pytest.mark.parametrize(
    ("index", "message"),
    [
        ("{", "is damaged"),
        ('{"format_version": 99}', "newer version"),
        (None, "another running copy"),
    ],
)
def test_kept_work_that_cannot_be_opened_is_not_overwritten(keeper, index, message):
    keeper.start_keeping()
    if index:
        (keeper.folder.path / "workspace.json").write_text(index)
        keeper.folder.release()
    on_disk = {path: path.read_bytes() for path in keeper.folder.path.rglob("*.*")}
    second = Keeper(KeptFolder(keeper.folder.path))
    second.start_keeping()
    with second.changing() as workspace:
        workspace.add_text(NOTE)
    assert message in second.problem
    assert {path: path.read_bytes() for path in keeper.folder.path.rglob("*.*")} == on_disk


def test_kept_work_opens_at_a_second_try_and_takes_in_what_was_added(keeper):
    keeper.start_keeping()
    before = names(keeper.workspace)
    second = Keeper(KeptFolder(keeper.folder.path))
    with second.changing() as workspace:
        workspace.add_text(Document("later.txt", "Added meanwhile."))
    keeper.folder.release()
    second.open_kept()
    assert (second.problem, names(restarted(second).workspace)) == ("", [*before, "later.txt"])


def test_a_damaged_part_is_named_and_set_aside_and_the_rest_opens(keeper):
    keeper.start_keeping()
    index = json.loads((keeper.folder.path / "workspace.json").read_bytes())
    part = index["texts"][keeper.workspace.id_of(NOTE)]
    (keeper.folder.path / "parts" / part).write_bytes(b"PK broken")
    reopened = restarted(keeper)
    assert (names(reopened.workspace), reopened.workspace.case("a").notes) == (
        ["letter.txt"],
        "Seen.",
    )
    assert "not the text “note.txt”" in reopened.lost[0]
    assert (keeper.folder.path / "damaged" / part).read_bytes() == b"PK broken"


def test_another_browser_takes_kept_work_over_with_the_code(keeper, monkeypatch):
    keeper.start_keeping()
    keeper.folder.release()
    monkeypatch.setattr(opening_code, "kept_work_root", lambda: keeper.folder.path.parent)
    code = opening_code.issue()
    for typed in ("guess", code):  # a wrong try uses the code up
        with pytest.raises(InputError, match="not the code"):
            opening_code.redeem(typed)
    opening_code.redeem(f" {opening_code.issue().upper()}")
    second = Keeper(KeptFolder(keeper.folder.path.with_name("second")))
    second.open_other(*second.folder.others)
    assert (names(restarted(second).workspace), second.folder.others) == (
        names(keeper.workspace),
        [],
    )


def test_one_step_is_undone_whole_but_an_analysis_stays(keeper):
    seen = Analysis("", "Method", "Inputs", "Result")
    with keeper.one_step():
        with keeper.changing() as workspace:
            added = workspace.add_text(Document("third.txt", "Third."))
        with keeper.changing() as workspace:
            cases.change_known(workspace, "a", [], [added])
            workspace.note_analyses("a", [seen])
    (step,) = keeper.workspace.record.steps
    assert described(step, keeper.workspace) == "Added third.txt."
    keeper.on_record(Workspace.undo)
    assert (len(keeper.workspace.case("a").known), len(keeper.workspace.texts)) == (1, 2)
    assert keeper.workspace.record.analyses("a") == (seen,)
    keeper.on_record(Workspace.redo)
    assert keeper.workspace.case("a").known[1] == added
    keeper.on_record(Workspace.delete_removed)
    assert not keeper.workspace.record.steps


def test_a_text_with_a_passage_put_back_is_another_text():
    workspace, plain = Workspace(), Document("a.txt", "Discuss the war. It was long.")
    decided = plain.deciding(Span(0, 16, Kind.RECURRING)._replace(overruled=True))
    assert plain.left_out == decided.left_out
    assert workspace.add_text(plain) != workspace.add_text(decided)


def test_a_stored_result_is_not_shown_beside_other_candidates():
    workspace = Workspace()
    case_id = cases.open_file(workspace, "c", case_file.from_bytes("c", EVERY_FIELD.read_bytes()))
    assert cases.stored_result(workspace, case_id)
    workspace.remove(workspace.upload(workspace.case(case_id).slot(cases.CANDIDATES)).id)
    assert cases.stored_result(workspace, case_id) is None
