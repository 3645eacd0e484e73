"""The steps of the Learn page."""

import streamlit as st

from posnoise_core.corpora.examples import example_texts
from posnoise_core.documents.document import Document
from posnoise_core.languages import detection
from posnoise_core.masking.distortion import distort
from posnoise_core.masking.maskings import NO_MASKING, Masking
from posnoise_core.masking.posnoise import SYMBOLS, posnoise
from posnoise_core.masking.residual import residue
from posnoise_core.masking.word_list import built_in_list
from posnoise_core.methods.registry import METHODS
from posnoise_core.teaching import lessons
from posnoise_core.ui import analyses, session
from posnoise_core.ui.views.learn.charts import score_lines, show_class
from posnoise_core.ui.widgets import languages, loading
from posnoise_core.ui.widgets.binding import bound

_SENTENCE = "Of course, the minister didn't read all 12 reports before she flew to Paris."
_FOR_A_PROJECTOR = "<style>.st-key-projected :is(code, span) { font-size: 1.45rem }</style>"
_PRIORS = {f"1 in {n:,}": 1 / n for n in (10_000, 1000, 100, 30, 10, 5, 3, 2)} | {"9 in 10": 0.9}
_RATIOS = {"10 against": 0.1, "3 against": 1 / 3, "1": 1, "3 for": 3, "10 for": 10, "100 for": 100}
_TRAP_MASKINGS = (
    Masking(NO_MASKING),
    Masking("dv-sa", 1000),
    Masking("dv-sa"),
    Masking("posnoise"),
)


def algorithm() -> None:
    st.markdown(
        "POSNoise cuts a text into **tokens**, gives each its **word class**, and looks it up in a "
        "**list** of words and phrases that carry no topic. Listed words stay. Other nouns, verbs, "
        "adjectives and the like become a symbol for their class."
    )
    sentence = st.text_input("Try your own sentence", max_chars=300, **bound("sentence", _SENTENCE))
    if sentence != _SENTENCE:
        languages.settle([Document("", sentence)])
        st.caption(
            f"Masked as {session.language().name}. If that is wrong, choose the language at the "
            f"top. {detection.supported()}"
        )
    loading.wait_for_tagger()
    tagged = session.tagger()(sentence)
    titles = ("1. Token", "2. Word class", "3. List entry", "Decision", "4. Written")
    steps = [dict(zip(titles, step, strict=True)) for step in lessons.algorithm_steps(tagged)]
    st.html(_FOR_A_PROJECTOR)
    with st.container(key="projected"):
        st.code(posnoise(tagged).text, language=None, wrap_lines=True)
        st.text("    ".join(f"{sign}\u00a0{r.value.lower()}" for r, sign in SYMBOLS.items()))
    st.dataframe(steps, hide_index=True, row_height=28, height="content")


def topic_trap() -> None:
    st.markdown(
        "A method that reads every word can take a shared subject for a shared author. Below, the "
        "compression method COAV scores two cases from 0 (unlike) to 1 (alike): unmasked, keeping "
        "only the 1,000 or 170 commonest words (DV-SA), and under POSNoise. "
        "The texts are real State of the Union addresses, **picked to show the effect**."
    )
    verifier, cases = analyses.published_verifier(), lessons.topic_traps()
    scores = {
        title: {
            m.short_label: verifier.second_opinion(case, METHODS["coav"], m).score.value
            for m in _TRAP_MASKINGS
        }
        for title, case in cases.items()
    }
    score_lines(scores)
    strangers, own = (list(by_masking.values()) for by_masking in scores.values())
    st.markdown(
        f"Unmasked, the two authors score {strangers[0]:.2f} and the one author only {own[0]:.2f}: "
        f"the wrong way round. Under POSNoise they score {strangers[-1]:.2f} and {own[-1]:.2f}, "
        "and scores so near 0.5 decide nothing. So masking took away a misleading answer here, "
        "and gave no right one in its place. Two picked cases cannot show how often that happens; "
        "over many cases, masking costs some accuracy."
    )
    for column, (title, case) in zip(st.columns(len(cases)), cases.items(), strict=True):
        with column.expander(f"Read the texts: {title.lower()}"):
            for document in case.documents:
                st.text(f"{document.name}\n{document.text[:600]}…")


def choosing_k() -> None:
    st.markdown(
        "TextDistortion keeps the **k** commonest words of English and masks the rest. A small k "
        "loses style, and a large one lets the subject back in. Drag k until you can tell what "
        "this speech is about."
    )
    k = st.select_slider(
        "k", (10, 50, 100, 170, 300, 500, 1000, 3000, 10_000), **bound("lesson_k", 170)
    )
    whole = next(iter(example_texts().values()))
    document = Document(whole.name, " ".join(whole.text.split()[150:300]))
    st.text(distort(document.text, session.language(), k, keep_length=False).text)
    masked = {document.name: posnoise(session.tagger()(document.text))}
    st.metric(
        "Words kept that may carry topic",
        f"{residue(masked, built_in_list(session.language())).share(k):.0%}",
        help="The share of the words that are kept, and are not on POSNoise's list.",
    )


def likelihood_ratio() -> None:
    st.markdown(
        "A likelihood ratio of 10 says that the findings are ten times as likely if the candidate "
        "wrote the text as if someone else did. It does **not** say how likely it is that they "
        "wrote it. That also depends on the **prior**: how likely it was before anyone looked at "
        "style. The prior is for the panel or the court, which is why a report never gives one."
    )
    left, right = st.columns(2, gap="large")
    prior = left.select_slider("Chance before, from all else", _PRIORS, **bound("prior", "1 in 30"))
    ratio = right.select_slider("Likelihood ratio", _RATIOS, **bound("lesson_ratio", "10 for"))
    after = lessons.posterior(_PRIORS[prior], _RATIOS[ratio])
    left.metric("Chance before", f"{_PRIORS[prior]:.2%}")
    right.metric("Chance afterwards, in this made-up case", f"{after:.2%}")
    st.caption("With 30 students equally in question, a ratio of 10 still leaves the odds against.")


def base_rates() -> None:
    st.markdown(
        "Screening flags about **5% of honest students**, and about "
        f"{lessons.SHARE_CAUGHT:.0%} of those who did not write their own work. That sounds safe. "
        "But most students are honest, and a small share of many can outnumber a large share of "
        "few."
    )
    first, second, third = st.columns(3, gap="large")
    students = first.slider("Students", 20, 500, step=10, **bound("class_size", 200))
    outsiders = second.slider("Who did not write their own", 0, 20, **bound("outsiders", 4))
    percent = third.slider("Honest students flagged (%)", 1, 15, **bound("false_flags", 5))
    flags = lessons.expected_flags(students, outsiders, percent / 100)
    flagged = flags.caught + flags.accused
    first.metric("Flagged", flagged)
    second.metric("Of them honest", flags.accused)
    third.metric(
        "Share of the flags that are false", f"{flags.accused / flagged:.0%}" if flagged else "–"
    )
    show_class(flags)
    st.caption(
        "These are the numbers to expect. A flag is a reason to read and to talk, never a finding."
    )


def planted_bias() -> None:
    st.markdown(
        "Here is a clean benchmark of presidents' addresses, and a “method” that sees only "
        "typography. Now suppose that the strangers' texts came from another archive, which puts "
        "two spaces after a full stop. No word changes, and the method knows nothing of style."
    )
    percent = st.slider(
        "Strangers' texts from that archive (%)", 0, 100, step=20, **bound("planted", 0)
    )
    accuracy, clean = (
        lessons.planted_accuracy(percent / 100, session.language()),
        lessons.planted_accuracy(0.0, session.language()),
    )
    change = f"{100 * (accuracy - clean):+.0f} points" if percent else None
    st.metric("Accuracy, where 50% is guessing", f"{accuracy:.0%}", change, delta_color="off")
