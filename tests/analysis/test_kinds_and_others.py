"""The kind of text, a few other writers, and informal writing."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import posnoise_core
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify.verdict import ADD_OTHERS
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration import model_file
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.examples import example_population, excerpt
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.errors import InputError
from posnoise_core.methods.built_in import NamedKinds
from posnoise_core.methods.contract import TWO_KINDS, UNKNOWN_KIND
from posnoise_core.stored import case_file, models
from posnoise_core.workspace import cases
from posnoise_core.workspace.saved_case import SavedCase
from posnoise_core.workspace.workspace import Workspace
from tests.english import ENGLISH

A_MAIL = """Hi all, sorry if this has been asked before, but I can't get the package to build on
my laptop. I've tried the usual things (cleaning, reinstalling), and I still get the same error. Am
I missing something obvious? I think it's the compiler, but I'm not sure how to check that. It works
fine on my other machine, which is why I'm so puzzled. If I run it by hand, it doesn't complain at
all, so maybe it's just a path that isn't set? I'd be happy to send you the log if that helps. By
the way, does anyone know if the old option is still needed? I couldn't find it in the docs, and I
don't want to remove it if someone's using it. Anyway, I'll have another look tomorrow, and I'll let
you know if I find anything. Thanks a lot for any hints!"""
# Both are made up, in the manner of text messages.
MESSAGES = """eh u reach liao anot i still on e bus leh jam like siao 😂 u all go makan first lah
dun wait 4 me later i buy bubble tea 4 u k haha sry sry ya lor tmr got test i havent study die liao
wat time u gg sch tmr can help me chope seat anot thx ah wah so ex meh den nvm lor we go e other one
near ur hse can oso haha i dunno leh mum say must b home b4 11 if not she lock door sia ok lah c u
there dun b late hor 👍 aiya forgot bring my charger u got anot lend me awhile can my batt left 3
percent only haha k k i reach le where r u"""
MORE_MESSAGES = """hey juz woke up haha u free 2nite anot wan go watch movie e new one v nice leh my
fren say one ya can lor but i no money liao u treat ah 😜 kidding lah meet at mrt ard 7 can anot i
finish work 6 plus den rush down wah raining so heavy here ur side leh bring brolly hor later kena
wet den sick again haha ok noted boss oh ya u rmb 2 pass me e notes i need it by fri if not sure
fail one thx thx u e best lah nite nite slp early dun play game le tmr still need wake up so early
sian sia k bye"""
UNKNOWN, TWO = NamedKinds("other", "other"), NamedKinds("mail", "speech")


@pytest.fixture(scope="module")
def verifier(tagger):
    return Verifier(tagger)


def others(*addresses):
    return Population("", [Author(Writer(name), (excerpt(name, 700),)) for name in addresses])


def test_the_kind_is_proposed_and_the_users_word_wins(verifier, one_author):
    proposed = verifier.verify(one_author)
    assert proposed.kinds == {"questioned": "speech", "known": "speech"}
    assert "The kind seems to be “speech”" in proposed.population
    named = verifier.verify(one_author, kinds=NamedKinds("essay", "essay"))
    assert "You named the kind “student essay”" in named.population
    assert named.comparison.ratio.unbounded != proposed.comparison.ratio.unbounded
    assert set(named.comparison.validation.strata[::2]) == {named.comparison.circumstances.stratum}


def test_sides_that_plainly_differ_get_the_calibration_for_two_kinds(verifier, one_author):
    found = Findings.of(replace(one_author, questioned=Document("q", A_MAIL)), verifier)
    assert found.verdict.kinds["known"] == "speech" != found.verdict.kinds["questioned"]
    assert set(found.verdict.comparison.validation.strata[::2]) == {TWO_KINDS}
    assert "Different kinds of text" in [check.title for check in found.checks if check.flagged]


def test_two_named_kinds_soften_a_difference_and_use_no_other_writers(tagger, two_authors):
    alone = Verifier(tagger).verify(two_authors, kinds=TWO)
    assert Verifier(tagger).verify(two_authors).log10_lr < alone.log10_lr
    beside = Verifier(tagger, others("1830-Jackson-1")).verify(two_authors, kinds=TWO)
    assert beside.comparison.ratio == alone.comparison.ratio
    assert "were not compared" in beside.comparison.reference.notices[0]


def test_an_unknown_kind_gets_the_bounds_of_the_worst_kinds_and_a_request(verifier, one_author):
    verdict = verifier.verify(one_author, kinds=UNKNOWN)
    assert verdict.comparison.circumstances.stratum == UNKNOWN_KIND
    usual = shipped_model(ENGLISH).calibrator.validation.near(verdict.comparison.circumstances)
    assert usual.bounds.lower < verdict.comparison.ratio.bounds.lower
    assert verdict.comparison.ratio.bounds.upper < usual.bounds.upper
    assert verdict.next_step.endswith(ADD_OTHERS)


def test_one_text_by_another_writer_counts_and_three_end_the_request(tagger):
    known = (excerpt("1846-Polk-1", 1200),)
    strangers = Case(excerpt("1843-Tyler-1", 700), known)
    era = "1838-VanBuren-1", "1851-Fillmore-1", "1854-Pierce-1"
    none, one, three = (
        Verifier(tagger, others(*era[:count])).verify(strangers, kinds=UNKNOWN)
        for count in (0, 1, 3)
    )
    assert [v.comparison.reference_authors for v in (none, one, three)] == [0, 1, 3]
    assert len({v.comparison.ratio.unbounded for v in (none, one, three)}) == 3
    assert (ADD_OTHERS in one.next_step, ADD_OTHERS in three.next_step) == (True, False)
    assert three.comparison.validation.other_writers.min() > 0


def test_a_saved_model_stands_for_its_population_within_one_kind(tagger, one_author):
    live = Verifier(tagger, example_population(one_author)).verify(one_author).comparison
    model = models.open_model("m", model_file.to_bytes(live.reference.savable))
    saved = Verifier(tagger, model=model).verify(one_author).comparison
    assert saved.ratio.unbounded == pytest.approx(live.ratio.unbounded, abs=0.35)
    assert saved.population_size == live.population_size > 0
    across, shipped = (
        Verifier(tagger, model=m).verify(one_author, kinds=TWO) for m in (model, None)
    )
    assert across.log10_lr == pytest.approx(shipped.log10_lr, abs=1e-3)
    assert across.track_record == shipped.track_record
    half_named = Verifier(tagger, model=model).verify(one_author, kinds=NamedKinds("mail"))
    assert half_named.comparison.is_across_kinds


def test_one_named_kind_wins_over_texts_that_differ_but_is_warned_of(verifier, one_author):
    case = replace(one_author, questioned=Document("q", A_MAIL))
    found = Findings.of(case, verifier, kinds=NamedKinds("speech", "speech"))
    assert not found.verdict.comparison.is_across_kinds
    assert any(c.flagged and "You named one kind" in c.finding for c in found.checks)


def test_a_model_that_knows_no_kinds_says_so(tagger, one_author):
    old = Path(__file__).parents[1] / "released/7d71203/population.npz"
    verifier = Verifier(tagger, model=models.open_model("m", old.read_bytes()))
    checks = Findings.of(one_author, verifier, kinds=TWO).checks
    assert any(check.flagged and "no account of named kinds" in check.finding for check in checks)


def test_messages_in_dialect_and_text_without_punctuation_are_prose(verifier, one_author):
    messages = Case(Document("q", MESSAGES), (Document("k", MORE_MESSAGES),))
    assert verifier.verify(messages).reason is None
    bare = Document("q", re.sub(r"[^\w\s]", "", one_author.questioned.text))
    assert verifier.verify(replace(one_author, questioned=bare)).reason is None


def test_the_function_takes_the_kind_in_users_words_and_other_writers(one_author):
    texts = one_author.questioned.text, [document.text for document in one_author.known]
    named = posnoise_core.verify(*texts, kind="Student essay")
    assert named.kinds == {"questioned": "essay", "known": "essay"}
    assert posnoise_core.verify(*texts, kind="essay") == named
    other = excerpt("1830-Jackson-1", 700).text
    assert posnoise_core.verify(*texts, kind="other", reference=[other]).log10_lr != (
        posnoise_core.verify(*texts, kind="other").log10_lr
    )
    with pytest.raises(InputError, match="Choose from essay, novel"):
        posnoise_core.verify(*texts, kind="poem")


def test_the_named_kinds_are_saved_with_a_case_and_change_its_fingerprint(one_author):
    saved = case_file.from_bytes("c", case_file.to_bytes(SavedCase(one_author).with_kinds(TWO)))
    case_id = cases.open_file(workspace := Workspace(), "c", saved)
    assert cases.as_file(workspace, case_id).kinds == TWO
    before = cases.inputs_fingerprint(workspace, case_id)
    cases.name_kind(workspace, case_id, "known_kind", "mail")
    assert cases.inputs_fingerprint(workspace, case_id) != before
