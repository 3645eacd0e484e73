"""A conversation is refused if its speakers cannot be told. One writer's text never is."""

import pytest

from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.cli.main import main
from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus import chat
from posnoise_core.documents.apparatus.conversations import untold_speakers
from posnoise_core.documents.document import Document
from posnoise_core.intake.listing import File
from posnoise_core.intake.texts import texts_in
from tests.saving import plain_paragraphs

SAID = ["are you there", "yes I am\nand I will wait", "can we go now?", "ok, if you like"] * 3
BODY = "\n\n".join(plain_paragraphs(5))


def taking_turns(form, names=("Alder", "Birch"), said=SAID):
    return "".join(
        f"{form.format(n=names[at % len(names)], m=10 + at)}{words}\n"
        for at, words in enumerate(said)
    )


UNTOLD = taking_turns("04.03.24 17:{m} | {n} | ")


@pytest.mark.parametrize(
    "form",
    [
        "04.03.24 17:{m} | {n} | ",
        "{n}, 17:{m}: ",
        "{n} (4 March, 5pm): ",
        "17:{m} {n}> ",
        "17095{m}000;{n};",
        "{n} · {m}m\n",
        "Mon 17:{m}\n{n}\n",
        "**{n}**: ",
        "{n}:\n",
        "{n}\n",
    ],
)
def test_turns_in_an_unknown_layout_are_found(form):
    assert untold_speakers(taking_turns(form)) == ["Alder", "Birch"]


DAY = ["I woke late.", "Mum rang and we talked.", "Went to town: my bus was late.", "Bed at last."]
ENTRY = " ".join(DAY * 2)
LOGGED = ["the connection was closed by the peer", "a new job is in the queue"] * 6


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        f"{BODY}\n\n{taking_turns('{n}: ')}\n{BODY}",
        taking_turns("{n} {m} March 2024, 9:{m}\n", ("Monday", "Tuesday"), DAY * 3),
        taking_turns("9:{m} ", said=DAY * 3),
        taking_turns("{n}\n", ("Morning", "Evening"), DAY * 3),
        taking_turns("{m}/03/2024, 21:{m} - Day {m} was long: ", said=DAY * 3),
        taking_turns("{n}, {m} March\n", ("York", "Hull"), [ENTRY, ENTRY, f"{ENTRY} Why?"] * 3),
        "ACT I\n\n" + taking_turns("{n}: "),
        "Erster Akt\n\n" + taking_turns("{n}: ", said=["Bist du da?"] * 12),
        "(A room at night.)\n" + taking_turns("{n}: ") + "(They all go out.)\n",
        taking_turns("{n}\n", ("ALDER", "BIRCH")),
        taking_turns("{n}. "),
        taking_turns("{n}) ", "abc"),
        taking_turns("{n}: ", said=["“Are you there?”"] * 12),
        taking_turns("{n}: ", ("Pro", "Con")),
        taking_turns("2024-03-04 10:00:{m} | {n} | ", ("kernel", "cron"), LOGGED),
        taking_turns("2024-03-04 10:00:{m} - [{n}] INFO: ", ("main", "pool"), LOGGED),
        taking_turns("From: {n}\nTo: Cedar\nSubject: Hay\n\n", ("Alder",)),
    ],
)
def test_an_essay_a_diary_a_play_and_a_log_are_one_text(text):
    assert untold_speakers(text) == []
    assert len({message.sender for message in chat.messages(text)}) <= 1


@pytest.mark.parametrize("entry", ["Mum said: it is late.", "Shopping: milk and hay."])
def test_one_colon_does_not_make_a_diary_a_chat(entry):
    diary = taking_turns("{m}/03/2024, 21:10 - ", said=[entry, *["I woke late."] * 6])
    assert chat.messages(diary) == []


def test_every_way_in_gives_the_cause(tmp_path, capsys, tagger):
    cause = "looks like a conversation (Alder; Birch), but its speakers cannot be told apart"
    assert cause in texts_in(File.of("a.txt", UNTOLD.encode()))[0].fault
    case = Case(Document("q", UNTOLD), (Document("k", BODY),))
    assert cause in Verifier(tagger).verify(case).reason
    (path := tmp_path / "a.txt").write_text(UNTOLD)
    assert main(["read", str(path)]) == 2
    assert cause in capsys.readouterr().err
    assert main(["read", "--as-is", str(path)]) == 0


def test_reading_nothing_is_no_success(tmp_path, capsys):
    (path := tmp_path / "a.txt").write_text("> All of this\n> is quoted.")
    assert main(["read", str(path)]) == 2
    assert "no prose is left" in capsys.readouterr().err
