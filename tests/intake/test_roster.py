"""Who handed in what."""

import pytest

from posnoise_core.documents.writer import Grounds
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.intake.writers import roster

NAMES = ("Red Oak", "Red Elm", "Zoë van Ash")
RECEIPT = (
    "Name: {} ({})\r\nAssignment: Essay\r\n\r\nSubmission Field:\r\n{}\r\n\r\nComments:\r\n"
    "There are no student comments for this assignment.\r\n\r\nFiles:\r\n"
)
NOTHING_TYPED = "There is no student submission text data for this assignment."


def read(new, earlier):
    sides = ([(n, t if isinstance(t, bytes) else t.encode()) for n, t in s] for s in (new, earlier))
    return roster.read_class(*map(Files.uploaded, sides))


def files(pattern, start=100):
    def forms(at, name):
        first, last = name.split(" ", 1)
        return {
            "name": name,
            "snake": name.replace(" ", "_"),
            "reversed": f"{last}, {first}",
            "canvas": f"{last}{first}".lower().replace(" ", "").replace("ë", "e"),
            "upper": name.upper(),
            "n": start + at,
        }

    return [(pattern.format(**forms(at, name)), f"By {name}.") for at, name in enumerate(NAMES)]


def pairs(matching):
    return sorted((one.student, one.text.document.text.strip()) for one in matching)


NEW = (
    "new/{name}/essay.txt",
    "new/{name}.txt",
    "{name}_{n}_assignsubmission_file/essay.txt",
    "{name}_{n}_assignsubmission_file_/my_2nd_essay.txt",
    "export/{name}_{n}_assignsubmission_file_essay.txt",
    "{name}_{n}_assignsubmission_onlinetext/onlinetext.html",
    "new/{name}_essay 3.txt",
    "new/Essay 3 - {name}.txt",
)
EARLIER = (
    "old/{name}/term 1/a.txt",
    "old/term 1/{name}.txt",
    "old/{upper}_first.txt",
    "old/{snake}_first.txt",
    "old/{reversed}.txt",
    "old/{name}1.txt",
    "{name}_{n}_assignsubmission_file/a.txt",
    "old/{canvas}_{n}_77{n}_a_1_2_b.txt",
    "old/{canvas}_LATE_{n}_77{n}_a.txt",
    "old/{canvas}_{n}_text.html",
)


@pytest.mark.parametrize("new", NEW)
@pytest.mark.parametrize("earlier", EARLIER)
def test_any_two_layouts_are_matched_by_name(new, earlier):
    expected = sorted((name, f"By {name}.") for name in NAMES * 2)
    assert pairs(read(files(new), files(earlier, 555))) == expected


def test_a_first_name_or_a_number_alone_matches_nobody():
    new = [("new/Red_Oak_1.txt", "a"), ("new/Grey_Elm_2.txt", "b"), ("new/Blue_Ash_3.txt", "c")]
    earlier = [("old/Red_Fir_1.txt", "d"), ("old/Grey_Elm_1.txt", "e"), ("old/Blue_Ash_2.txt", "f")]
    students = {one.text.document.text: one.student for one in read(new, earlier)}
    assert (students["e"], students["f"]) == (students["b"], students["c"])
    assert students["d"] not in (students["a"], students["b"], students["c"])


def test_two_students_of_one_name_are_a_question_that_a_correction_settles():
    new = [(f"Red Oak_{n}_assignsubmission_file/a.txt", f"New {n}") for n in (1, 2)]
    matching = read(new, [("old/Red Oak/a.txt", "Old")])
    assert [one.student for one in matching] == ["Red Oak (1)", "Red Oak (2)", ""]
    assert "Two students may be called Red Oak" in roster.unmatched(matching)[0]
    settled = roster.corrected(matching, {"old/Red Oak/a.txt": "red oak (2)"})
    assert settled[2][2:] == ("Red Oak", "Red Oak (2)", "", Grounds.USER)
    with pytest.raises(InputError, match=r"not given: b\.txt"):
        roster.corrected(matching, {"b.txt": ""})


def test_namesakes_in_the_earlier_work_are_not_merged_either():
    earlier = [*files("old/{name}_{n}_assignsubmission_file/a.txt")]
    earlier.append(("old/Red Oak_9_assignsubmission_file/a.txt", "Another."))
    matching = read(files("new/{name}.txt"), earlier)
    assert [one.name for one in matching if one.question] == ["Red Oak"] * 2


def test_several_assignments_in_one_folder_are_no_namesakes():
    pattern = "old/{name}_{n}_assignsubmission_file/a.txt"
    matching = read(files("new/{name}.txt"), files(pattern, 100) + files(pattern, 200))
    assert [one.student for one in matching].count("Red Oak") == 3


def test_two_exports_of_one_file_name_both_count():
    export = zipped({name: text.encode() for name, text in files("{canvas}_{n}_1{n}_a.txt")})
    matching = read(files("new/{name}.txt"), [("submissions.zip", export)] * 2)
    assert len({one.text.name for one in matching if one.student == "Red Elm"}) == 3


def test_blackboard_gives_names_typed_text_and_lasting_user_names():
    def attempt(title, user, typed):
        stem = f"{title}_{user}_attempt_2024-03-01-09-30-00"
        receipt = (f"{stem}.txt", RECEIPT.format("Red Oak", user, typed or NOTHING_TYPED))
        return [receipt] if typed else [receipt, (f"{stem}_my_essay.txt", f"File of {user}.")]

    new = attempt("Essay_2", "r_oak1", "<p>Typed &amp; sent.</p>") + attempt("Essay_2", "ro2", "")
    assert pairs(read(new, attempt("Essay 1", "r_oak1", ""))) == [
        ("Red Oak (r_oak1)", "File of r_oak1."),
        ("Red Oak (r_oak1)", "Typed & sent."),
        ("Red Oak (ro2)", "File of ro2."),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "student,text\nRed Oak,New.\n",
        "Class 7;\r\n\r\nName;Essay\r\nRed Oak;New.\r\n;\r\n",
        "First name\tSurname\tText\nRed\tOak\tNew.\n",
    ],
)
def test_a_table_names_its_students_in_any_usual_way(table):
    matching = read([("new.csv", table)], [("old.jsonl", '{"author": "red oak", "text": "Old."}')])
    assert pairs(matching) == [("Red Oak", "New."), ("Red Oak", "Old.")]


def test_a_table_without_students_is_refused_with_the_remedy():
    with pytest.raises(InputError, match='Call it "author" or "student"'):
        read([("new.csv", "text\nNew.\n")], files("old/{name}.txt"))


def test_a_file_that_cannot_be_read_keeps_its_student_and_its_cause():
    new = [("new/Red Oak/a.docx", b"PK\x03\x04broken"), ("new/Red Elm/scan.jpg", b"x")]
    faults = {one.student: one.text.fault for one in read(new, files("old/{name}.txt"))[:2]}
    assert "is damaged" in faults["Red Oak"]
    assert "is no text" in faults["Red Elm"]


@pytest.mark.parametrize(
    "twins",
    [
        ("new/Red Fir Oak essay3.txt", "new/Red Fir Elm essay3.txt"),
        ("new/P1/Red Fir.txt", "new/P2/Red Fir.txt"),
        ("a/Red Fir_1_assignsubmission_file/a.txt", "b/Red Fir_7_assignsubmission_file/a.txt"),
    ],
)
def test_two_new_files_are_one_students_only_in_one_folder(twins):
    others = ("Grey Elm", "Blue Ash", "Dark Yew")
    ending = " final essay" * ("essay3" in twins[0])
    new = [*((name, "Twin.") for name in twins), *((f"new/{n}{ending}.txt", "a") for n in others)]
    matching = read(new, [(f"old/{name}.txt", "Old.") for name in ("Red Fir", *others)])
    assert len({one.student for one in matching if one.text.document.text == "Twin."}) == 2


@pytest.mark.parametrize(
    ("new", "earlier"),
    [
        (files("{name}.txt"), [(name, f"{text} ") for name, text in files("{name}.txt")]),
        (files("new/{name}.txt"), files("old/essay{n}_2024_09_{name}.txt")),
        (
            files("new/{name}.txt")[:1] + files("new/late/{name}.txt")[1:],
            files("old/late/{name}.txt"),
        ),
        (files("new/{name}.txt"), files("old/1/{name}_a.txt") + files("old/2/Two - {name}.txt")),
    ],
)
def test_untidy_layouts_are_matched(new, earlier):
    assert set(pairs(read(new, earlier))) == {(name, f"By {name}.") for name in NAMES}


def test_an_account_under_two_names_is_a_question():
    table = "name,student id,text\n{},1,{}\n"
    new, earlier = table.format("Red Oak", "New."), table.format("Grey Elm", "Old.")
    (notice,) = roster.unmatched(read([("n.csv", new)], [("o.csv", earlier)]))
    assert "1 is Grey Elm here, and Red Oak in the new" in notice


def test_addresses_tell_namesakes_apart():
    header, rows = "name,email,text\n", "Red Oak,a@example.org,Own.\nRed Oak,b@example.org,Not.\n"
    matching = read([("n.csv", f"{header}Red Oak,a@example.org,New.")], [("o.csv", header + rows)])
    assert [one.student for one in matching] == ["Red Oak", "Red Oak", ""]


def test_a_table_with_only_its_header_is_refused():
    with pytest.raises(InputError, match=r"new\.csv: holds no texts"):
        read([("new.csv", "student,text\n")], files("old/{name}.txt"))
