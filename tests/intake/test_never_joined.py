"""However the files are named and ordered, two people are never joined."""

import random
from collections import defaultdict
from contextlib import suppress

import pytest

from posnoise_core.intake.files import Files
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.candidates import read_candidates
from posnoise_core.intake.writers.table import UnconfirmedError

GIVEN = ("John", "Mary", "Rose", "Mark", "Xanthe", "Yorath", "Zoë", "Anne-Marie")
FAMILY = ("Oak", "Elm", "Brown", "Baker", "van Ash")
TITLES = ("essay", "Final draft", "Essay 2", "Bees", "my_summer", "A - B")
CLASS_SCHEMES = (
    "{side}/{first} {last}/{title}.txt",
    "{side}/{first} {last}.txt",
    "{side}/{last}_{first}.txt",
    "{side}/{last}_{first}_{title}.txt",
    "{side}/{title} - {first} {last}.txt",
    "{side}/{first} {last} - Task {task}.txt",
    "{side}/{first} {last}_{paper}_assignsubmission_file/{title}.txt",
    "{side}/{squashed}_{id}_{paper}_{title}.txt",
    "{side}/Task {task}_{user}_attempt_2024-03-0{task}-10-00-00_{title}.txt",
    "{side}/{id}-805{task} - {first} {last} - Mar 1{task}, 2025 910 PM - {title}.txt",
    "{side}/{paper} - {first} {last} - {title}.txt",
    "{side}/{user}@example.org_{task}_handin.txt",
    "{side} (File responses)/{title} - {first} {last}.txt",
)
SUSPECT_SCHEMES = (
    "{first} {last}/{task}.txt",
    "{last}_{first}.txt",
    "{first}_{last}.txt",
    "{user}.txt",
    "{last}_{first}_{task}.txt",
    "{first}_{last}_letter.txt",
    "{user}_{task}.txt",
    "Letters_{first} {last}.txt",
    "{last}_{first}.mbox",
    "Mailbox_{first} {last}.mbox",
    "{last}_{first}.eml",
)


def people(rng):
    """Few names, so that many share a given or a family name."""
    given, family = rng.sample(GIVEN, 4), rng.sample(FAMILY, 3)
    return rng.sample([(first, last) for first in given for last in family], rng.randint(3, 7))


def files(scheme, everyone, side, task, rng):
    named = {}
    for at, (first, last) in enumerate(everyone):
        name = scheme.format(
            side=side,
            first=first,
            last=last,
            squashed=f"{last}{first}".lower().replace(" ", ""),
            user=f"{first}_{last}".lower().replace(" ", ""),
            id=4100 + at,
            paper=rng.randrange(10**9, 10**10),
            task=task,
            title=rng.choice(TITLES),
        )
        text = f"Person {at} wrote text {task}."
        if name.endswith((".mbox", ".eml")):
            own, third = f"{first} {last} <p{at}@example.org>", "Third <third@example.org>"
            mail = (
                "From x Mon Jan  1 00:00:00 2024\n" * name.endswith(".mbox")
                + "From: {}\nTo: {}\n\n{}\n\n"
            )
            received = mail.format(third, own, "Person 99 wrote this.") * 2 * name.endswith(".mbox")
            text = received + mail.format(own, third, text)
        named[name] = text.encode()
    return list(named.items())


def partition(pairs):
    """The texts by writer, after checking that each writer is one person."""
    by_writer = defaultdict(set)
    for writer, text in pairs:
        by_writer[writer].add(text.strip())
    by_writer.pop("", None)
    for texts in by_writer.values():
        assert len({text.split()[1] for text in texts}) == 1, by_writer
        assert "99" not in min(texts)
    return {frozenset(texts) for texts in by_writer.values()}


def shuffled(named, rng):
    return Files.uploaded(rng.sample(named, len(named)))


@pytest.mark.parametrize("new_scheme", CLASS_SCHEMES)
def test_a_class(new_scheme):
    rng, answered = random.Random(new_scheme), 0
    for earlier_scheme in (*CLASS_SCHEMES, new_scheme):
        everyone, results = people(rng), []
        new = files(new_scheme, everyone, "new", 2, rng)
        earlier = files(earlier_scheme, everyone, "old", 1, rng)
        for _ in range(2):
            with suppress(UnconfirmedError):
                matching = roster.confirmed(
                    roster.read_class(shuffled(new, rng), shuffled(earlier, rng))
                )
                results.append(partition((one.student, one.text.document.text) for one in matching))
        assert results == [] or results[0] == results[1]
        answered += bool(results) and len(results[0]) == len(everyone)
    assert answered


@pytest.mark.parametrize("scheme", SUSPECT_SCHEMES)
def test_suspects(scheme):
    rng, answered = random.Random(scheme), 0
    for _ in range(25):
        everyone, results = people(rng), []
        named = list(
            dict(one for task in (1, 2) for one in files(scheme, everyone, "", task, rng)).items()
        )
        for _ in range(2):
            with suppress(UnconfirmedError):
                authors = read_candidates(shuffled(named, rng), lambda notice: None)
                results.append(partition((a.name, d.text) for a in authors for d in a.documents))
        assert results == [] or results[0] == results[1]
        answered += bool(results) and len(results[0]) == len(everyone)
    assert answered > 5
