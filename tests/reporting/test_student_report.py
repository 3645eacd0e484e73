"""What one student is given holds nothing of a classmate, whatever the examiner corrected."""

import io
import zipfile

import pytest

from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.screen.screening import screen
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.table import Corrections
from posnoise_core.jobs.screen import case_of
from posnoise_core.reporting import case_report, formats, screen_report, student_report
from posnoise_core.reporting.blocks import Particulars
from posnoise_core.reporting.student_report import OwnResult
from posnoise_core.workspace.history import Analysis
from tests import classes
from tests.reports import pdf_text

IDS = {"Quillfeather": 770011, "Thistledown": 770022, "Marchbanks": 770033, "Wrenfield": 770044}
OWN = "Quillfeather"


def path(side, name, file="essay.txt"):
    return f"{side}/{name}_{IDS[name]}_assignsubmission_file/{file}"


@pytest.fixture(scope="module")
def screened(tagger):
    texts = dict(zip(IDS, classes.texts().values(), strict=False))
    new = [(path("new", name), own[0][:2500].encode()) for name, own in texts.items()]
    earlier = [(path("old", name), own[1][:2500].encode()) for name, own in texts.items()]
    moved = {
        path("old", "Thistledown", "Thistledown.txt"): texts[OWN][2][:2500].encode(),
        path("old", "Marchbanks", "broken.docx"): b"PK\x03\x04",
        path("new", "Wrenfield", "appendix.txt"): "Τhe appendix has a Greek lеtter.".encode(),
    }
    for name, data in moved.items():
        (new if name.startswith("new") else earlier).append((name, data))
    matching = roster.read_class(Files.uploaded(new), Files.uploaded(earlier))
    matching = roster.corrected(matching, Corrections(dict.fromkeys(moved, OWN)))
    screening = screen(matching, tagger)
    return matching, screening, next(row for row in screening["rows"] if row["student"] == OWN)


def words(report, kind):
    data = formats.to_bytes(report, f"report{kind}")
    if kind == ".pdf":
        return pdf_text(data).replace(" ", "")  # a long path is broken over lines
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return " ".join(file.read(name).decode("utf-8", "replace") for name in file.namelist())


def classmates_in(report, kind):
    text = words(report, kind)
    marks = [str(mark) for name, number in IDS.items() if name != OWN for mark in (name, number)]
    return [mark for mark in (*marks, "assignsubmission") if mark in text]


@pytest.mark.parametrize("kind", [".pdf", ".docx", ".xlsx"])
def test_neither_report_names_a_classmate(screened, tagger, kind):
    matching, screening, row = screened
    earlier_run = Analysis("", "Screening", "4 students", "1 flagged", ("Marchbanks",))
    particulars = Particulars(
        "History", "Birch", "Ask Wrenfield.", "", [earlier_run], (), "Wrenfield"
    )
    for_examiner = screen_report.report(screening, particulars, tagger.language)
    assert len(classmates_in(for_examiner, kind)) == 7
    assert "Correctedbytheexaminer" in words(for_examiner, kind).replace(" ", "")

    own = student_report.report(OwnResult.of(screening, row, particulars), tagger.language)
    assert classmates_in(own, kind) == []
    assert "Theexaminermatchedearliertext" in words(own, kind).replace(" ", "")

    saved = case_of(row, screening, matching, tagger.language)
    findings = Findings.of(saved.case, Verifier(tagger, saved.population))
    assert findings.verdict.comparison
    assert classmates_in(case_report.report(saved, findings), kind) == []
