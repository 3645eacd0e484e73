"""German, French and Spanish, from detection to verdict."""

import pytest

from posnoise_core import WorkbenchError, mask, verify
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration import model_file
from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document
from posnoise_core.documents.typography import homogenise
from posnoise_core.languages import all_languages, language_of
from posnoise_core.languages.detection import detected
from posnoise_core.masking.tagging.model_folder import locate_model
from posnoise_core.masking.tagging.pipeline import load_plain
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.tokens import Tokens
from tests.english import ENGLISH
from tests.prose import FRENCH, GERMAN, ITALIAN, SPANISH

TEXTS = {"de": GERMAN[0], "fr": FRENCH, "es": SPANISH}


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        (
            "Natürlich hat Maria die 12 Zebras nicht verkauft, weil sie krank waren.",
            "Natürlich hat § die µ # nicht Ø, weil sie © waren.",
        ),
        ("Geht's zum Bahnhof, oder zu den zwölf Zebras?", "Geht's zum #, oder zu den zwölf #?"),
        ("Bien sûr, Marie n’a pas vendu l'eau qu'il aimait.", "Bien sûr, § n’a pas Ø l'# qu'il Ø."),
        (
            "Por supuesto, María no vendió las 12 cebras del zoo.",
            "Por supuesto, § no Ø las µ # del #.",
        ),
        ("Dámelo ahora, porque no quieres comprarlo.", "Dámelo ahora, porque no quieres Ølo."),
    ],
)
def test_a_sentence_is_detected_and_masked(text, masked):
    assert mask(text) == masked


@pytest.mark.parametrize(
    "text",
    ["Die hard fans die young", "Los Angeles, San Diego, Santa Cruz", "OK", "Ciao a tutti voi"],
)
def test_a_short_text_of_no_plain_language_is_still_english(text):
    assert detected([text]) == ENGLISH
    assert mask(text, "dv-sa") == mask(text, "dv-sa", language="en")


def test_a_language_that_we_lack_is_named_unless_one_is_set():
    with pytest.raises(WorkbenchError, match="seems to be in Italian"):
        mask(ITALIAN)
    assert mask(ITALIAN, "dv-sa", language="es").startswith("* * * * * *, * * *. ")
    assert "seems to be Italian" in verify(ITALIAN, ITALIAN[::-1]).reason
    with pytest.raises(WorkbenchError, match="Choose from en, de, es, fr"):
        mask("Word.", language="it")


@pytest.mark.parametrize(("known", "name"), [(FRENCH, "French"), (ITALIAN, "Italian")])
def test_sides_in_two_languages_are_refused_by_name(known, name):
    assert f"not read as Spanish prose, but seems to be {name}" in verify(SPANISH, known).reason


@pytest.mark.parametrize("code", TEXTS)
def test_the_fast_tagger_gives_plain_spacys_tags(code):
    language, text = language_of(code), TEXTS[code]
    plain = load_plain(locate_model(language), language)(text)
    ours = {token.start: token.tag for token in Tagger(language)(text).tokens}
    assert [ours[token.idx] for token in plain] == [token.pos_ for token in plain]


@pytest.mark.parametrize(
    ("code", "typed", "plain"),
    [
        (
            "fr",
            "Il dit\u00a0: «\u202fViens ici\u00a0!\u202f» Et alors ?",
            'Il dit: "Viens ici!" Et alors?',
        ),
        (
            "de",
            "Er sagte »ja« und dann »nein«, nicht „doch“.",
            'Er sagte "ja" und dann "nein", nicht "doch".',
        ),
    ],
)
def test_quotation_marks_and_their_spaces_make_no_difference(code, typed, plain):
    tagger = Tagger(language_of(code))
    assert Tokens.read(tagger(homogenise(typed))).text == Tokens.read(tagger(plain)).text


@pytest.mark.parametrize(
    ("code", "apparatus"),
    [
        ("de", "Literaturverzeichnis\n\nEiche, R. (1999): Über Bäume. Berlin: Beispiel Verlag."),
        ("de", "Mit freundlichen Grüßen\nRote Eiche\n\nVon meinem iPhone gesendet"),
        ("fr", "Le 3 mars 2021 à 10:15, Chêne <c@example.org> a écrit :\n> Où es-tu ?"),
        ("fr", "Bibliographie\n\nChêne, R. (1999). Des arbres. Paris : Éditions Exemple."),
        ("es", "Enviado desde mi iPhone"),
        ("es", "Bibliografía\n\nRoble, R. (1999). De los árboles. Madrid: Editorial Ejemplo."),
    ],
)
def test_apparatus_is_left_out(code, apparatus):
    document = searched(Document("d", f"{TEXTS[code]}\n\n{apparatus}\n"), language_of(code))
    assert document.prose.strip() == TEXTS[code]


def test_a_german_case_gets_a_ratio_habits_and_the_advice_of_a_population():
    case = Case(Document("q", GERMAN[0]), tuple(Document(f"k{n}", GERMAN[n]) for n in (1, 2, 3)))
    tagger = Tagger(language_of("de"))
    findings = Findings.of(case, Verifier(tagger))
    assert findings.verdict.log10_lr == pytest.approx(verify(GERMAN[0], GERMAN[1:]).log10_lr)
    assert findings.evidence.for_candidate
    assert any(check.title == "Kind of text" for check in findings.checks if check.flagged)
    english = Verifier(tagger, model=model_file.shipped_model(ENGLISH)).verify(case)
    assert english.reason == "The saved model is for English, but the texts were read as German."


@pytest.mark.parametrize("language", all_languages(), ids=lambda language: language.code)
def test_each_folder_is_whole(language):
    assert model_file.shipped_model(language).language_code == language.code
    assert model_file.shipped_path(language).stat().st_size < 8e6
    assert len(language.ranks) == 10_000
    assert language.cues.keys() - {"with_english"} == ENGLISH.cues.keys()
