"""Write the manual's sample report, from the built-in example."""

from dataclasses import replace
from pathlib import Path

from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora.examples import example_cases
from posnoise_core.reporting import case_report, pdf
from posnoise_core.workspace.saved_case import SavedCase
from tools.data import tagger

_NOTES = (
    "The texts are the openings of three State of the Union addresses, from the American "
    "Presidency Project. This is a demonstration, and no real case."
)

if __name__ == "__main__":
    case = replace(example_cases()["One author"], name="Sample: did Wilson write the 1914 address?")
    report = case_report.report(SavedCase(case, _NOTES), Findings.of(case, Verifier(tagger)))
    (Path(__file__).parents[1] / "docs" / "sample-report.pdf").write_bytes(pdf.to_bytes(report))
