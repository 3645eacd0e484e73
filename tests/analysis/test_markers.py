"""Markers are what a reader would count, and never names or a subject's terms."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from posnoise_core.analysis import records
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.markers.concordance import concordance
from posnoise_core.analysis.markers.finding import Side
from posnoise_core.analysis.markers.forms import Prose
from posnoise_core.analysis.markers.table import markers
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.examples import example_population
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Document
from posnoise_core.languages import language_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.tokens import Tokens

# What is planted, and the form that it is listed as.
PLANTS = {
    **{one: one for one in ("coz", "yeap", "(:", "^^", ":-)", "alot", "e-mail", "email", "btw")},
    **{one: one for one in ("definately", "recieve", "dont", "hahaha", "😂")},
    "so!!": "!!",
    "on 14/02/2011": "dates as in 3/12/2020",
    "at 7pm": "times as in 3pm",
    "why ?": "a space before a question mark",
}


def found(tagger, questioned, *known):
    sides = [
        Side(Prose(str(at), [Document("", text)]), Tokens.read(tagger(text)))
        for at, text in enumerate([questioned, *known])
    ]
    scorer = shipped_model(tagger.language).scorer
    listed = markers(sides[0], sides[1:], [], scorer, tagger.language)["listed"]
    return {one["form"]: one for one in listed}


def sprinkled(document, plants, rng):
    words = document.text.split(" ")
    places = [at for at, word in enumerate(words) if word in ("and", "the", "of")]
    for at, plant in zip(rng.sample(places, len(plants)), plants, strict=True):
        words[at] = f"{plant} {words[at]}"
    return replace(document, text=" ".join(words))


@pytest.mark.parametrize("seed", range(4))
def test_every_marker_is_recounted_from_the_texts(tagger, one_author, seed):
    rng = Random(seed)
    plants = [rng.choices(list(PLANTS), k=14) for _ in one_author.documents]
    questioned, *known = map(sprinkled, one_author.documents, plants, [rng] * 3)
    findings = Findings.of(Case(questioned, tuple(known)), Verifier(tagger))
    listed = {one["form"]: one for one in records.of_markers(findings.markers)}
    planted = [Counter(map(PLANTS.get, own)) for own in (plants[0], plants[1] + plants[2])]
    assert planted[0].keys() & planted[1].keys() <= listed.keys()
    assert len(listed) <= 40
    sides = questioned.text, " ".join(document.text for document in known)
    for form, marker in listed.items():
        if form in PLANTS.values():
            counts = [own[form] for own in planted]
        elif form.startswith("-"):
            assert marker["questioned"] + marker["known"] > 1
            continue
        else:
            counts = [len(re.findall(rf"(?i)\b{re.escape(form)}(?![\w-])", side)) for side in sides]
        assert [marker["questioned"], marker["known"]] == counts, form


@pytest.mark.parametrize(
    ("code", "text", "planted"),
    [
        ("en", "It is {} so, and we {} it {}.", ["definately", "recieve", "alot"]),
        (
            "de",
            "Das ist {} so, und wir wissen {}, {} es der {} ist.",
            ["vieleicht", "garnicht", "daß", "Standart"],
        ),
        (
            "fr",
            "Il est {} là, {} nous, et il va {} demain {}.",
            ["deja", "parmis", "apeller", "mdr"],
        ),
        ("es", "Yo {} quiero {} contigo, {} ven {}.", ["tambien", "ablar", "porfavor", "despues"]),
    ],
)
def test_planted_spellings_are_found_in_each_language(tagger, code, text, planted):
    own = tagger if code == "en" else Tagger(language_of(code))
    listed = found(own, text.format(*planted), f"{text.format(*planted)} " * 2)
    assert {word.lower(): [1, 2] for word in planted}.items() <= {
        form: one["counts"] for form, one in listed.items()
    }.items()


def test_names_terms_addresses_and_plain_punctuation_are_no_markers(tagger):
    text = (
        "Then Mr. Recieve from Alot met Thx in the U.S. today (see above): the kinase, the mutex "
        "and the inode, where r is small and n is large, at www.lol.example or thx@example.org."
    )
    assert {f for f, one in found(tagger, text, text).items() if one["kind"] != "phrase"} == {"mr."}


def test_each_side_shows_the_variant_that_it_prefers(tagger):
    listed = found(
        tagger,
        "We realise it, and organise the e-mail alot.",
        "They recognize an email, and send an email a lot.",
        "We realise that it is an e-mail.",
    )
    assert listed["e-mail"]["counts"] == [1, 0, 1]
    assert listed["e-mail"]["prefers"] == [("e-mail", 1), ("email", 2), ("e-mail", 1)]
    assert listed["alot"]["prefers"] == [("alot", 1), ("a lot", 1), None]
    assert listed["-ise (realise, organise)"]["prefers"][1] == ("recognize", 1)


def test_a_citation_that_was_left_out_leaves_no_spacing_behind(tagger, one_author):
    def cited(document):
        return replace(
            document,
            text=document.text.replace(". ", " (Bryce, 1888). ").replace(", and", " [3], and"),
        )

    questioned, *known = map(cited, one_author.documents)
    listed = Findings.of(Case(questioned, tuple(known)), Verifier(tagger)).markers["listed"]
    assert [one["form"] for one in listed if one["kind"] == "punctuation"] == []


def test_other_writers_show_how_common_a_form_is(tagger, one_author):
    rng, authors = Random(0), example_population(one_author).authors[:4]
    first = replace(authors[0], documents=(sprinkled(authors[0].documents[0], ["coz"], rng),))
    questioned, *known = (sprinkled(one, ["coz"], rng) for one in one_author.documents)
    verifier = Verifier(tagger, Population("", [first, *authors[1:]]))
    result = Findings.of(Case(questioned, tuple(known)), verifier).markers
    (coz,) = (one for one in result["listed"] if one["form"] == "coz")
    assert (coz["other_writers"], result["other_writers"]) == (1, 4)


def test_a_rare_habit_that_both_share_is_never_against_the_candidate(tagger, one_author):
    rng = Random(0)
    questioned = sprinkled(one_author.questioned, ["whereupon"] * 14, rng)
    known = tuple(sprinkled(one, ["whereupon"] * 2, rng) for one in one_author.known)
    evidence = Findings.of(Case(questioned, known), Verifier(tagger)).evidence
    assert evidence.against_candidate
    assert all(min(one.rates[:2]) <= 1.5 * one.rates[2] for one in evidence.against_candidate)


def test_any_words_or_signs_get_a_concordance():
    sides = [
        Prose("A", [Document("a", "So it's so (: and also SO.")]),
        Prose("B", [Document("b", "x(:")]),
    ]
    assert [line.match for line in concordance(" so ", sides)] == ["So", "so", "SO"]
    assert [(line.side, line.before) for line in concordance("(:", sides)] == [
        ("A", "So it's so "),
        ("B", "x"),
    ]
    assert len(concordance("it’s  so", sides)) == 1
    assert concordance(" ", sides) == []
