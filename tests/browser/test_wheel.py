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
def test_the_installed_wheel_verifies_a_case_and_serves_the_app(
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

    with serve([scripts / "posnoise", "app"], "--port", case) as url:
        page.goto(url)
        expect(page.locator(".rows")).to_contain_text("This # we begin")
        # Our theme shows that the settings, with loopback and no statistics, came along.
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(253, 252, 249)")
        page.get_by_role("link", name="Case").click()
        page.get_by_role("button", name="One author").click()
        expect(page.locator(".st-key-verdict")).to_contain_text("support for the same author")
