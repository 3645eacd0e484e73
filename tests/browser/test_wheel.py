"""The wheel, in an empty environment outside the checkout."""

import json
import subprocess
import sys
import venv
import zipfile

import pytest
from playwright.sync_api import expect

from posnoise_core.paths import APP_FOLDER


@pytest.mark.downloads
@pytest.mark.browser
def test_the_installed_wheel_verifies_a_case_runs_the_notebook_and_serves_the_app(
    tmp_path, serve, page, write_case, one_author
):
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, APP_FOLDER]
    subprocess.run(build, check=True)
    (wheel,) = tmp_path.glob("posnoise_workbench-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        top_level = {name.split("/")[0] for name in archive.namelist() if ".dist-info" not in name}
    assert top_level == {"posnoise_core"}
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([scripts / "pip", "install", "-q", "--no-compile", wheel], check=True)

    case = write_case(tmp_path / "case", one_author)
    out = subprocess.check_output([scripts / "posnoise", "verify", "--cases", "."], cwd=case)
    assert json.loads(out)["verdict"] == "same"

    notebook = json.loads((APP_FOLDER / "docs/research.ipynb").read_bytes())
    code = "\n".join("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code")
    assert "posnoise_core." not in code
    checked = f"{code}\nassert len(results) == 9 and results.auc.min() > 0.6 and len(tests) == 3"
    subprocess.run([scripts / "python", "-I", "-c", checked], cwd=tmp_path, check=True)

    with serve([scripts / "posnoise", "app"], "--port", case) as url:
        page.goto(f"{url}/compare")
        expect(page.locator(".rows")).to_contain_text("This # we begin")
        # Our theme shows that the settings, with loopback and no statistics, came along.
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(253, 252, 249)")
        page.goto(f"{url}/seminar")
        page.get_by_role("button", name="Open exercise 3").click()
        expect(page.locator(".st-key-verdict")).to_contain_text("support for the same author")
