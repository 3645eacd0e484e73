import pytest

from posnoise_core.intake.files import Files
from posnoise_core.intake.writers.candidates import read_candidates
from posnoise_core.intake.writers.table import Correction, Corrections, UnconfirmedError
from tests.classes import write

OAK, ELM, ASH = (f"Red {tree} <{tree.lower()}@example.org>" for tree in ("Oak", "Elm", "Ash"))


def mailbox(*messages):
    return "".join(
        f"From x Mon Jan  1 00:00:00 2024\nFrom: {sender}\nTo: {to}\n\n{text}\n\n"
        for sender, to, text in messages
    )


@pytest.fixture
def read(tmp_path):
    def run(files, corrections=None):
        notices = []
        authors = read_candidates(
            Files.at(write(tmp_path / "all", files)), notices.append, None, Corrections(corrections)
        )
        texts = {a.name: " ".join(" ".join(d.text for d in a.documents).split()) for a in authors}
        return texts, " ".join(notices)

    return run


def test_folders_files_and_mailboxes_are_one_candidate_each(read):
    mail = mailbox((OAK, ELM, "Mine."), (ELM, OAK, "No."), (ELM, OAK, "Not."))
    texts, notices = read(
        {"fir/a/1.txt": "A.", "fir/b/1.txt": "B.", "yew.txt": "C.", "oak.mbox": mail}
    )
    assert texts == {"fir": "A. B.", "oak.mbox": "Mine.", "yew.txt": "C."}
    assert f"{OAK} is taken as its owner, with 1 of its 3 texts" in notices


def test_the_only_candidates_subfolders_are_one_candidate(read):
    assert read({"fir/sent/1.txt": "A.", "fir/drafts/1.txt": "B."})[0] == {"fir": "B. A."}


def test_the_owner_of_an_inbox_is_not_who_wrote_to_it_most(read):
    mail = mailbox(*[(ELM, OAK, "No.")] * 3, (ASH, OAK, "Not."), (OAK, ASH, "Mine."))
    assert read({"exhibit 1.mbox": mail, "yew.txt": "C."})[0]["exhibit 1.mbox"] == "Mine."


def test_an_owner_who_sent_nothing_stays_a_candidate_without_a_text(read):
    mail = mailbox((ELM, OAK, "No."), (ELM, OAK, "Nor."), (ASH, OAK, "Not."))
    texts, notices = read({"inbox.mbox": mail, "yew.txt": "C."})
    assert texts == {"inbox.mbox": "", "yew.txt": "C."}
    assert "oak@example.org>, who sent none" in notices


def test_an_exchange_between_two_has_no_plain_owner(read):
    mail = mailbox((OAK, ELM, "A."), (ELM, OAK, "B."), (ELM, OAK, "C."))
    files = {"exhibit.mbox": mail, "yew.txt": "C."}
    with pytest.raises(UnconfirmedError, match="not plain whose messages"):
        read(files)
    chosen = {"exhibit.mbox": Correction("The tenant", ["elm@example.org"])}
    assert read(files, chosen)[0] == {"The tenant": "B. C.", "yew.txt": "C."}
    assert read(files, {"exhibit.mbox": "Red Oak"})[0] == {"Red Oak": "A.", "yew.txt": "C."}


def test_mail_to_the_named_owner_is_not_theirs(read):
    texts, notices = read({"Red Oak.mbox": mailbox(*[(ELM, OAK, "No.")] * 2), "yew.txt": "C."})
    assert (texts["Red Oak.mbox"], "who sent none" in notices) == ("", True)


def test_paths_that_end_alike_are_two_candidates(tmp_path):
    write(tmp_path, {"oak/sent/1.txt": "A.", "elm/sent/1.txt": "B."})
    items = Files.at(tmp_path / "oak/sent", tmp_path / "elm/sent")
    assert len(read_candidates(items, print)) == 2


def test_a_table_gives_a_candidate_for_each_name_and_tells_of_empty_rows(read):
    texts, notices = read({"c.csv": "name,text\nOak,A.\nElm,B.\nAsh,\n"})
    assert (texts, "line 4: is empty" in notices) == ({"Oak": "A.", "Elm": "B.", "Ash": ""}, True)


@pytest.mark.parametrize("form", ["Oak_{}.mbox", "Mailbox_{}.mbox", "{}_sent.mbox"])
def test_a_files_name_never_joins_mailboxes(read, form):
    def own(name):
        person = f"{name} Oak <{name}@example.org>"
        return mailbox(*[(ELM, person, "No.")] * 3, (person, ELM, f"By {name}."))

    names = ("Grey", "Blue")
    texts, _ = read({form.format(name): own(name) for name in names})
    assert texts == {form.format(name): f"By {name}." for name in names}


def test_one_owner_of_two_candidates_mailboxes_is_a_question(read):
    files = {"a.mbox": mailbox((ELM, OAK, "One.")), "b.mbox": mailbox((ELM, ASH, "Two."))}
    with pytest.raises(UnconfirmedError, match="also taken for another candidate"):
        read(files)
    assert read(files, dict.fromkeys(files, "Elm"))[0] == {"Elm": "One. Two."}


@pytest.mark.parametrize(
    ("names", "writers"),
    [
        ("Austen_Emma Austen_Pride Bronte_Jane Bronte_Professor", 2),
        ("oak_1 oak_2 elm_1 fir_1 yew_1", 4),
        ("Oak_John Oak_Mary Elm_Ann Elm_Peter", 4),
        ("Oak_Xanthe Oak_Yorath Elm_Zebedee Fir_Quillon", 4),
        ("Letters_Xanthe Letters_Yorath", 2),
        ("oak_john_essay oak_mary_essay oak_mary_letter", 2),
    ],
)
def test_files_are_joined_by_their_names_only_where_the_rest_is_a_title(read, names, writers):
    assert len(read({f"{name}.txt": name[::-1] for name in names.split()})[0]) == writers


def test_what_may_be_titles_or_given_names_is_a_question_unless_the_texts_tell(read):
    files = {
        f"{n}.txt": "Text." for n in ("Oak_Xanthe", "Oak_Yorath", "Elm_Zebedee", "Elm_Quillon")
    }
    with pytest.raises(UnconfirmedError, match="is a guess"):
        read(files)
    assert len(read(files | {"Oak_Xanthe.txt": "Text.\n\nXanthe Oak"})[0]) == 4


def test_corrections_split_join_rename_and_exclude(read):
    files = {"oak/1.txt": "A.", "oak/2.txt": "B.", "elm.txt": "C.", "fir.txt": "D.", "x.txt": "E."}
    corrections = {"oak/2.txt": "Yew", "elm.txt": "OAK", "fir.txt": "The lodger", "x.txt": ""}
    assert read(files, corrections)[0] == {"oak": "A. C.", "Yew": "B.", "The lodger": "D."}
