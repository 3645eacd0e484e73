import pytest

from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers.candidates import read_candidates
from tests.classes import write

OAK, ELM, ASH = (f"Red {tree} <{tree.lower()}@example.org>" for tree in ("Oak", "Elm", "Ash"))


def mailbox(*messages):
    return "".join(
        f"From x Mon Jan  1 00:00:00 2024\nFrom: {sender}\nTo: {to}\n\n{text}\n\n"
        for sender, to, text in messages
    )


@pytest.fixture
def read(tmp_path):
    def run(files):
        notices = []
        authors = read_candidates(Files.at(write(tmp_path / "all", files)), notices.append)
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


def test_an_owner_who_sent_nothing_is_no_candidate_and_the_user_is_told(read):
    mail = mailbox((ELM, OAK, "No."), (ELM, OAK, "Nor."), (ASH, OAK, "Not."))
    texts, notices = read({"inbox.mbox": mail, "yew.txt": "C."})
    assert list(texts) == ["yew.txt"]
    assert "oak@example.org>, who sent none" in notices


def test_an_exchange_between_two_has_no_plain_owner(read):
    mail = mailbox((OAK, ELM, "A."), (ELM, OAK, "B."), (ELM, OAK, "C."))
    with pytest.raises(InputError, match="Name it after one of its senders"):
        read({"exhibit.mbox": mail, "yew.txt": "C."})


def test_mail_to_the_named_owner_is_not_theirs(read):
    texts, notices = read({"Red Oak.mbox": mailbox(*[(ELM, OAK, "No.")] * 2), "yew.txt": "C."})
    assert (list(texts), "who sent none" in notices) == (["yew.txt"], True)


def test_paths_that_end_alike_are_two_candidates(tmp_path):
    write(tmp_path, {"oak/sent/1.txt": "A.", "elm/sent/1.txt": "B."})
    items = Files.at(tmp_path / "oak/sent", tmp_path / "elm/sent")
    assert len(read_candidates(items, print)) == 2


def test_a_table_gives_a_candidate_for_each_name_and_tells_of_empty_rows(read):
    texts, notices = read({"c.csv": "name,text\nOak,A.\nElm,B.\nAsh,\n"})
    assert (texts, "line 4: is empty" in notices) == ({"Oak": "A.", "Elm": "B."}, True)
