"""The pages' logic, without a browser."""

import asyncio
import sys
import threading
from concurrent.futures import Future
from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from posnoise_core.intake.readers.decoding import MAX_CHARACTERS
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.paths import APP_FOLDER
from posnoise_core.ui.job import Job
from posnoise_core.ui.server import OwnOriginOnly
from posnoise_core.ui.widgets import loading
from posnoise_core.workspace.workspace import RunResult

CASE, RESIDUAL = "pages/case.py", "pages/residual_topics.py"


@pytest.fixture
def tagged(monkeypatch, tagger):
    """The texts that reach the tagger."""
    texts = []
    tag = Tagger._tag
    monkeypatch.setattr(Tagger, "_tag", lambda self, text: texts.append(text) or tag(self, text))
    return texts


@pytest.fixture
def app(tagged):
    app = AppTest.from_file(APP_FOLDER / "app.py", default_timeout=120).run()
    app.switch_page("pages/compare.py").run()
    yield app
    assert not app.exception


def paste_box(app, slot):
    return next(box for box in app.text_area if box.key.startswith(f"{slot}_paste"))


def widget(widgets, label):
    return next(one for one in widgets if one.label.startswith(label))


def workspace_of(app):
    return app.session_state["tab"].visitor.keeper.workspace


def shown(app):
    return "\n".join(element.value for element in (*app.text, *app.info, *app.subheader))


def paste(app, slot, text):
    paste_box(app, slot).set_value(text).run()


def press(app, label):
    next(b for b in app.button if b.label == label and not b.disabled).click().run()


def open_tab(app, tabs, label):
    app.session_state[tabs] = label
    app.run()


def test_the_case_page_tags_each_text_once(app, tagged):
    app.switch_page(CASE).run()
    tagged.clear()
    press(app, "Two authors")
    for tab in ("Checks", "Your population", "More candidates", "Published methods", "Evidence"):
        open_tab(app, "case_tab", tab)
        assert not app.exception
    assert len(tagged) == len(set(tagged)) > 3
    (case,) = workspace_of(app).cases.values()
    assert {"Built-in ratio", "COAV, Unmasked"} <= {
        analysis.method for analysis in workspace_of(app).record.analyses(case.id)
    }


def test_the_kind_is_proposed_corrected_and_not_carried_to_another_example(app):
    app.switch_page(CASE).run()
    press(app, "One author")
    assert widget(app.selectbox, "Kind of the known").placeholder == "Proposed: speech"
    widget(app.selectbox, "Kind of the known").select("essay").run()
    assert any("You named the kind “student essay”" in text.value for text in app.text)
    assert widget(app.selectbox, "Kind of the questioned").placeholder == "Proposed: student essay"
    press(app, "Two authors")
    assert widget(app.selectbox, "Kind of the known").value is None


def test_clearing_asks_first_and_leaves_nothing(app):
    app.switch_page(CASE).run()
    paste(app, "questioned", "A secret.")
    paste(app, "known", "Another secret.")
    (notes,) = (box for box in app.text_area if box.label.startswith("Notes for the report"))
    notes.set_value("A secret note.").run()
    press(app, "Clear everything")
    press(app, "Cancel")
    assert "A secret note." in repr(workspace_of(app))
    press(app, "Clear everything")
    press(app, "Yes, delete it all")
    assert "secret" not in repr([app.session_state, workspace_of(app)])


def test_the_lessons_are_computed_live(app):
    app.switch_page("pages/learn.py").run().text_input[0].set_value("The zebra slept.").run()
    assert app.code[0].value == "The # Ø."
    open_tab(app, "lesson", "2. The topic trap")
    assert len(app.get("plotly_chart")) == 1
    app.session_state["tab"].choices |= {"lesson_k": 10, "planted": 100}
    open_tab(app, "lesson", "3. Choosing k")
    assert app.metric[0].value == "0%"
    open_tab(app, "lesson", "4. What a ratio says")
    assert [metric.value for metric in app.metric] == ["3.33%", "25.64%"]  # odds of 10 to 29
    open_tab(app, "lesson", "6. How a benchmark misleads")
    assert (app.metric[0].value, app.metric[0].delta) == ("100%", "+50 points")


def test_learn_masks_a_sentence_in_its_language(app):
    sentence = "Natürlich hat Maria die 12 Zebras nicht verkauft."
    app.switch_page("pages/learn.py").run().text_input[0].set_value(sentence).run()
    assert app.code[0].value == "Natürlich hat § die µ # nicht Ø."
    assert any("Masked as German" in caption.value for caption in app.caption)


def test_an_own_word_list_changes_neither_learn_nor_the_seminar(app):
    def figures():
        open_tab(app.switch_page("pages/learn.py").run(), "lesson", "3. Choosing k")
        kept = app.metric[0].value
        press(app.switch_page("pages/seminar.py").run(), "Open exercise 1")
        return kept, [metric.value for metric in app.metric]

    usual = figures()
    app.switch_page("pages/compare.py").run()
    uploader = widget(app.file_uploader, "A text file with one word")
    uploader.set_value([("mine.txt", b"zebra\n", "text/plain")]).run()
    assert [metric.value for metric in app.metric] != usual[1]
    assert figures() == usual


def test_settings_change_the_figures_without_retagging(app, tagged):
    paste(app, "compare", "The people barked, however.")
    assert [metric.value for metric in app.metric] == ["1", "50%", "75%"]
    tagged.clear()
    app.select_slider[0].set_value(10).run()
    assert [metric.value for metric in app.metric] == ["1", "50%", "25%"]
    assert app.number_input[0].value == 10
    app.number_input[0].set_value(9999).run()
    assert app.select_slider[0].value == 9999
    assert tagged == []


def test_k_survives_a_page_that_does_not_show_it(app):
    app.number_input[0].set_value(333).run()
    app.switch_page(CASE).run()
    assert not app.number_input
    press(app, "One author")
    open_tab(app, "case_tab", "Published methods")
    assert app.number_input[0].value == 333
    grid = app.table[0].value["TextDistortion DV-SA, k = 333"]
    assert "Same" in grid["COAV"]
    assert "Needs a training corpus" in grid["BAFF"]


def test_two_pastes_give_a_verdict_and_push_the_example_out(app, two_authors):
    app.switch_page(CASE).run()
    press(app, "Two authors, one topic")
    open_tab(app, "case_tab", "Published methods")
    assert "shared topic" in app.warning[-1].value
    paste(app, "questioned", two_authors.questioned.text)
    assert app.multiselect[0].value == []
    paste(app, "known", " ".join(document.text for document in two_authors.known))
    assert "support for different authors" in app.subheader[0].value


def test_a_removed_text_leaves_every_page(app):
    app.switch_page(CASE).run()
    paste(app, "questioned", "One text.")
    paste(app, "known", "Another text.")
    assert "Cannot assess" in app.subheader[0].value
    press(app, "Remove")
    assert app.selectbox[1].value is None
    assert app.switch_page(RESIDUAL).run().multiselect[0].value == list(workspace_of(app).own_texts)
    assert len(app.multiselect[0].value) == 1
    press(app, "Remove")
    assert all(name.startswith("Example") for name in app.multiselect[0].value)


def test_each_case_has_its_own_notes_and_closing_can_be_undone(app):
    app.switch_page(CASE).run()
    paste(app, "questioned", "One text.")
    widget(app.text_area, "Notes").set_value("On the first.").run()
    for button in ("One author", "New case"):
        press(app, button)
        assert widget(app.text_area, "Notes").value == ""
    widget(app.selectbox, "Open cases").select("Pasted: One text.…").run()
    press(app, "Close this case")
    assert widget(app.text_area, "Notes").value == ""
    press(app, "Undo")
    assert widget(app.text_area, "Notes").value == "On the first."


def test_a_text_is_renamed_on_every_page(app):
    paste(app, "compare", "One text.")
    press(app, "Rename")
    widget(app.text_input, "New name").set_value("Exhibit A").run()
    assert app.switch_page(RESIDUAL).run().multiselect[0].options[0] == "Exhibit A"


@pytest.mark.parametrize(("files", "texts"), [(60, 60), (201, 1)])
def test_many_uploads_stay_apart_or_their_pooling_is_said(app, files, texts):
    given = [(f"{at}.txt", f"Note {at} is here.".encode(), "text/plain") for at in range(files)]
    widget(app.file_uploader, "Or upload").set_value(given).run()
    assert len(workspace_of(app).texts) == texts
    assert ("201 files were pooled into one text" in shown(app)) == (texts == 1)


def test_a_result_is_shown_only_beside_its_inputs_and_outlives_a_cancelled_run(app):
    def finish(*, cancel=False):
        job = app.session_state["tab"].visitor.jobs["benchmark"]
        if cancel:
            job.cancel()
        job.thread.join()
        app.run()

    app.switch_page("pages/benchmark.py").run()
    widget(app.multiselect, "Methods").set_value(["built-in"]).run()
    press(app, "Run on the presidents (under a minute)")
    finish()
    assert any("Cllr after calibration" in line.value for line in app.markdown)
    press(app, "Run on the presidents (under a minute)")
    finish(cancel=True)
    assert "Cancelled. The run before it" in shown(app)
    assert "Results" in shown(app)
    widget(app.multiselect, "Methods").set_value(["occav"]).run()
    assert "Results" not in shown(app)
    press(app, "Back to the last finished run")
    assert "Results" in shown(app)


def test_an_audits_findings_do_not_stay_under_a_new_corpus(app):
    press(app.switch_page("pages/audit.py").run(), "Audit the presidents")
    app.session_state["tab"].visitor.jobs["audit"].thread.join()
    assert any("B4." in line.value for line in app.run().markdown)
    table = "author,text\nAnn,One text.\nBo,Another text.\n"
    widget(app.file_uploader, "Outside texts").set_value(
        [("o.csv", table.encode(), "text/csv")]
    ).run()
    assert "The inputs have changed" in shown(app)
    assert not any("B4." in line.value for line in app.markdown)


def test_texts_with_one_name_are_both_kept(app):
    for ending in ("dogs", "cats", "dogs"):
        paste(app, "compare", f"It was about all the {ending}.")
    names = [name for name in app.selectbox[1].options if "Pasted" in name]
    assert names == ["Pasted: It was about all the…", "(2) Pasted: It was about all the…"]
    assert workspace_of(app).texts[app.selectbox[1].value].name == names[0]
    assert "was among your texts already" in shown(app)


def test_a_refusal_is_shown_once_and_the_paste_stays(app):
    paste(app, "compare", "x" * (MAX_CHARACTERS + 1))
    assert any("over the limit" in text.value for text in app.text)
    assert not any("over the limit" in text.value for text in app.run().text)
    assert len(paste_box(app, "compare").value) > MAX_CHARACTERS


def test_the_residual_table_has_words_that_occur_once(app):
    paste(app, "compare", "The people left in May. People do.")
    table = app.switch_page(RESIDUAL).run().dataframe[0].value
    assert table[["Word", "Count", "Kind"]].values.tolist() == [
        ["May", 1, "Listed word, perhaps a name"],
        ["people", 2, "Frequent word"],
    ]
    assert all(cell.startswith("keeps it from k") for cell in table["TextDistortion"])
    assert "[May]" in table["First context"][0]
    assert "not anonymisation" in app.warning[0].value
    app.selectbox[1].select("POSNoise").run().number_input[0].set_value(3000).run()
    assert app.dataframe[0].value["Word"].tolist() == ["May"]


@pytest.mark.parametrize("text", ["?!", "the", "oh" * 100_000, "你好，世界"])
def test_odd_texts_break_no_page(app, text):
    paste(app, "compare", text)
    assert len(app.metric) == 3
    assert len(app.switch_page(RESIDUAL).run().subheader) == 2


def test_a_missing_model_is_explained_and_can_be_retried(app, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setenv("POSNOISE_MODEL", str(tmp_path))
        patch.setattr("posnoise_core.masking.tagging.tagger._PIPELINES", {})
        loading._loader.clear()
        assert any("Point POSNOISE_MODEL at" in text.value for text in app.run().text)
    press(app, "Try again")
    assert len(app.metric) == 3


@pytest.mark.parametrize(
    ("origin", "expected"),
    [(b"http://localhost:8501", "passed on"), (b"http://localhost:9000", "websocket.close")],
)
def test_only_the_apps_own_page_may_connect(origin, expected):
    seen = []

    async def send(message):
        seen.append(message["type"])

    async def streamlit(scope, receive, send):
        seen.append("passed on")

    scope = {"type": "websocket", "headers": [(b"host", b"localhost:8501"), (b"origin", origin)]}
    asyncio.run(OwnOriginOnly(streamlit)(scope, None, send))
    assert seen == [expected]


def test_the_start_page_does_not_wait_for_the_tagger(monkeypatch):
    monkeypatch.setattr(
        loading, "_loader", lambda code: SimpleNamespace(downloaded=0.1, loaded=Future())
    )
    app = AppTest.from_file(APP_FOLDER / "app.py", default_timeout=120).run()
    assert "You can add texts meanwhile" in app.caption[-1].value
    assert paste_box(app, "compare")


def test_the_benchmark_page_shows_what_it_read_and_compares_two(app):
    app.switch_page("pages/benchmark.py").run()
    assert app.dataframe[0].value[["Cases", "Authors"]].values.tolist() == [[34, 17], [50, 25]]
    widget(app.multiselect, "Methods").set_value(["coav"]).run()
    press(app, "Run on the presidents (under a minute)")
    app.session_state["tab"].visitor.jobs["benchmark"].thread.join()
    assert any("minus that of COAV (POSNoise)" in line.value for line in app.run().markdown)
    assert "lived decades apart" in shown(app)
    assert not [c for table in app.dataframe for c in table.value if "_" in c]


def test_cancel_does_not_wait_for_the_step_in_hand():
    step, finished = threading.Event(), []
    job = Job(lambda progress: [step.wait()], RunResult("", [], {}, []), finished.append)
    job.cancel()
    assert (job.is_running, job.thread.is_alive()) == (False, True)
    step.set()
    job.thread.join()
    assert finished == job.result.items == []


def test_without_wordcloud_the_curve_and_the_table_are_left(app, monkeypatch):
    monkeypatch.setitem(sys.modules, "wordcloud", None)
    app.switch_page(RESIDUAL).run()
    assert "need the package wordcloud" in app.info[0].value
    assert (len(app.get("imgs")), len(app.get("plotly_chart"))) == (0, 1)
    assert len(app.dataframe[0].value) > 100
