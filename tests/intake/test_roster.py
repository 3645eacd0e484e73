"""Who handed in what."""

import pytest

from posnoise_core.documents.writer import Grounds
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.table import Corrections, UnconfirmedError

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
    "new/{name} - Essay 3.txt",
    "new/{n}-80552 - {name} - Mar 10, 2025 910 PM - essay - final.txt",
    "new/{n}-80552 - N0{n}123 - {name}- 10 March, 2025 9_10 PM/essay.txt",
    "new/2345678{n} - {name} - my essay {n}.txt",
    "new/Your essay (File responses)/draft {n} - {name}.txt",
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
    assert pairs(roster.confirmed(read(files(new), files(earlier, 555)))) == expected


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
    settled = roster.corrected(matching, Corrections({"old/Red Oak/a.txt": "red oak (2)"}))
    assert settled[2][2:6] == ("Red Oak", "Red Oak (2)", "", Grounds.USER)
    excluded = roster.corrected(matching, Corrections({"old/Red Oak/a.txt": ""}))[2]
    assert (excluded.question, excluded.note) == ("", "Excluded by the examiner.")
    roster.corrected(matching, unknown := Corrections({"b.txt": ""}))
    with pytest.raises(InputError, match=r"not given: b\.txt"):
        unknown.check_all_used()


def test_namesakes_in_the_earlier_work_are_not_merged_either():
    earlier = [*files("old/{name}_{n}_assignsubmission_file/a.txt")]
    earlier.append(("old/Red Oak_9_assignsubmission_file/a.txt", "Another."))
    matching = read(files("new/{name}.txt"), earlier)
    assert [one.name for one in matching if one.question] == ["Red Oak"] * 2


def test_several_assignments_in_one_folder_are_no_namesakes():
    pattern = "old/{name}_{n}_assignsubmission_file/a.txt"
    matching = read(files("new/{name}.txt"), files(pattern, 100) + files(pattern, 200))
    assert [one.student for one in matching].count("Red Oak") == 3


def test_two_exports_of_one_file_name_both_count_but_a_copy_does_not():
    def export(ending):
        named = files("{canvas}_{n}_1{n}_a.txt")
        return "submissions.zip", zipped({name: (text + ending).encode() for name, text in named})

    matching = read(files("new/{name}.txt"), [export(""), export(" More."), export("")])
    assert sum("is a second copy of" in one.note for one in matching) == 3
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
    matching = [
        one for one in roster.confirmed(read(new, earlier)) if "second copy" not in one.note
    ]
    assert set(pairs(matching)) == {(name, f"By {name}.") for name in NAMES}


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


def students(new, earlier):
    """Each student's texts, where a text is its file's position."""
    numbered = [
        [(name, f"{side}{at}") for at, name in enumerate(own)]
        for side, own in (("n", new), ("e", earlier))
    ]
    found = {}
    for one in roster.confirmed(read(*numbered)):
        found.setdefault(one.student, []).append(
            one.text.document.text if one.text.document else "-"
        )
    return {student: " ".join(sorted(own)) for student, own in found.items()}


def test_brightspace_goes_by_the_users_id_and_never_by_the_title():
    form = "x/{}-{} - {} - Mar 10, 2025 910 PM - {}.txt"
    new = [
        form.format(71, 2, "Red Oak", "essay"),
        form.format(72, 2, "Red Wed", "Final"),
        form.format(73, 2, "Red Fir", "a"),
        "x/index.html",
    ]
    earlier = [
        form.format(71, 1, "Red Oak", "Final"),
        form.format(72, 1, "Red Elm", "essay"),
        form.format(73, 1, "Red Fir", "b"),
    ]
    assert students(new, earlier) == {
        "Red Oak": "e0 n0",
        "Red Wed": "e1 n1",
        "Red Fir": "e2 n2",
        "": "-",
    }


def test_canvas_keeps_namesakes_apart_by_their_ids():
    new = ["oakred_1111_901_e.txt", "elmred_3333_902_e.txt"]
    earlier = ["oakred_2222_801_e.txt", "elmred_3333_802_e.txt"]
    assert students(new, earlier) == {
        "oakred (1111)": "n0",
        "oakred (2222)": "e0",
        "elmred": "e1 n1",
    }
    with pytest.raises(UnconfirmedError, match="the id does not"):
        students(new[:1], earlier[:1])


@pytest.mark.parametrize("title", ["Essay {}", "Essay_{}", "The_long_essay_{}b"])
def test_blackboards_user_names_keep_their_underscores(title):
    users = ("red_oak", "grey_oak", "ash")
    sides = (
        [f"{title.format(n)}_{u}_attempt_2024-03-01-10-00-00_e.txt" for u in users] for n in (2, 1)
    )
    assert students(*sides) == {user: f"e{at} n{at}" for at, user in enumerate(users)}


def test_autolab_takes_each_addresss_last_version():
    new = ["r_oak@x.org_1_essay.txt", "r_oak@x.org_2_essay.txt", "elm@x.org_1_essay.txt"]
    earlier = ["elm@x.org_3_first.txt", "r_oak@x.org_1_first.txt"]
    assert students(new, earlier) == {"r_oak@x.org": "e1 n1", "elm@x.org": "e0 n2", "": "-"}


@pytest.mark.parametrize(
    ("new", "earlier"),
    [
        (
            ["a/7 # Oak # Bees.txt", "a/8 # Elm # Buses.txt"],
            ["b/1 # Elm # Bees.txt", "b/2 # Oak # Buses.txt"],
        ),
        (["a/Oak_bees.txt", "a/Elm_buses.txt"], ["b/Oak_trains.txt", "b/Elm_rivers.txt"]),
        (["a/essay.txt", "a/Final draft.txt"], ["b/essay.txt", "b/Final draft.txt"]),
        ([f"a/Monday/{n}.txt" for n in "xyz"], [f"b/Monday/{n}.txt" for n in "uvw"]),
    ],
)
def test_a_guess_must_be_confirmed(new, earlier):
    matching = read(*([(name, name) for name in side] for side in (new, earlier)))
    with pytest.raises(UnconfirmedError, match="is a guess"):
        roster.confirmed(matching)
    as_shown = Corrections({one.text.name: one.student for one in matching})
    assert pairs(roster.confirmed(roster.corrected(matching, as_shown))) == pairs(matching)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Name,Vorname,Text", "Oak,{0},{1}"),
        ("Prénom;Nom;Texte", "{0};Oak;{1}"),
        ("Apellidos,Nombre,Ensayo", "Oak,{0},{1}"),
        (
            "ID,Email,Name,What is your name?,Your teacher's name,Paste it here",
            "{2},anonymous,,{0} Oak,Fir,{1}",
        ),
    ],
)
def test_a_tables_whole_name_counts_and_its_total_is_no_student(header, row):
    def table(names):
        rows = (row.format(name, f"By {name}. " * 20, at) for at, name in enumerate(names, 1))
        return "\n".join([header, *rows, "Total" + (";;2" if ";" in header else ",,2")])

    matching = read([("n.csv", table(["Red", "Grey"]))], [("o.csv", table(["Grey", "Blue"]))])
    assert [one.student for one in matching if one.student] == [
        "Red Oak",
        "Grey Oak",
        "Grey Oak",
        "Blue Oak",
    ]
    assert all("it is a total" in notice for notice in roster.unmatched(matching))
