import random
import textwrap

import pytest

from posnoise_core.analysis.verify.published import PublishedVerifier
from posnoise_core.analysis.verify.second_opinion import topic_warning
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.examples import example_cases
from posnoise_core.documents.document import Document
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.registry import METHODS
from tests.english import NoTagger

POSNOISE, UNMASKED = Masking("posnoise"), Masking("none")
GERMAN = (
    "Am Morgen ging sie in die Stadt, um dort etwas zu kaufen, was es im Dorf nicht gab. Der Weg "
    "war lang, und so kam sie erst am Abend wieder an. "
)


def verify(case, masking, tagger):
    return PublishedVerifier(tagger).second_opinion(case, METHODS["coav"], masking)


@pytest.mark.parametrize(
    ("title", "unmasked", "masked", "warned"),
    [
        ("One author", "same", "same", False),
        ("Two authors", "different", "different", False),
        ("Two authors, one topic", "same", "inconclusive", True),
    ],
)
def test_each_example_shows_what_its_title_promises(tagger, title, unmasked, masked, warned):
    verdicts = [verify(example_cases()[title], masking, tagger) for masking in (UNMASKED, POSNOISE)]
    assert [verdict.outcome for verdict in verdicts] == [unmasked, masked]
    assert bool(topic_warning(*verdicts)) == warned


@pytest.mark.parametrize("masking", [POSNOISE, UNMASKED, Masking("dv-ma", 777)])
def test_saving_ordering_and_repeating_files_does_not_move_the_score(tagger, one_author, masking):
    text = one_author.questioned.text.replace("'", "’").replace("--", "—")
    resaved = Document("resaved", textwrap.fill(text, 50, break_on_hyphens=False))
    case = Case(resaved, (*reversed(one_author.known), one_author.known[0]))
    assert verify(case, masking, tagger) == verify(one_author, masking, tagger)


def gibberish():
    rng = random.Random(0)
    return " ".join("".join(rng.choices("abcdefghijklmnop", k=5)) for _ in range(400))


@pytest.mark.parametrize(
    ("questioned", "reason"),
    [
        (lambda own, known: " ".join(own.split()[:149]), "Too little questioned text: 149 words"),
        (lambda own, known: known, "one of them or a copy"),
        (lambda own, known: own[:400] * 5, "repeated word for word"),
        (lambda own, known: GERMAN * 10, "does not read as English"),
        (lambda own, known: gibberish(), "does not read as English"),
        (lambda own, known: " ".join(map(str, range(400))), "does not read as English"),
        (lambda own, known: "? ! " * 400, "does not read as English"),
    ],
)
def test_a_misleading_case_is_not_assessed(one_author, questioned, reason):
    text = questioned(one_author.questioned.text, one_author.known[0].text)
    verdict = verify(Case(Document("q", text), one_author.known), POSNOISE, NoTagger())
    assert (verdict.outcome, verdict.score.value) == ("inconclusive", 0.5)
    assert verdict.wording == "Cannot assess"
    assert reason in verdict.explanation


def test_a_published_method_reads_the_same_prose_as_the_ratio(tagger, one_author):
    text, known = one_author.questioned.text, one_author.known
    copied = known[0].text.split("\n\n")[1]
    dressed = Document(
        "q", f"Introduction\n\n{text}\n\n{copied}\n\n> Was it so?\n\nSent from my iPad"
    )
    assert verify(Case(dressed, known), POSNOISE, tagger) == verify(one_author, POSNOISE, tagger)
    shuffled = Document("q", " ".join(random.Random(0).sample(text.split(), len(text.split()))))
    assert "does not read as prose" in verify(Case(shuffled, known), UNMASKED, tagger).reason


def test_the_known_texts_are_checked_too(one_author):
    def reason(*known):
        return verify(Case(one_author.questioned, known), UNMASKED, NoTagger()).reason

    short = Document("short", " ".join(one_author.known[0].text.split()[:200]))
    assert "Too little known text: 200 words" in reason(short, short)
    assert reason(*one_author.known, Document("brief.txt", GERMAN * 4)).startswith("brief.txt: ")
