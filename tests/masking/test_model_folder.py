"""Finding and fetching the model, against a tiny conda channel served on loopback."""

import hashlib
import json
import tarfile
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from posnoise_core.errors import ModelError
from posnoise_core.masking.tagging import conda_forge, model_folder
from posnoise_core.masking.tagging.tagger import Tagger
from tests.english import ENGLISH

ARCHIVE = "tiny-1.0-0.tar.bz2"


def write_model(folder, name="core_web_lg", version="3.8.0"):
    folder.mkdir(parents=True)
    (folder / "config.cfg").write_text("")
    (folder / "meta.json").write_text(json.dumps({"lang": "en", "name": name, "version": version}))
    return folder


@pytest.fixture
def channel(tmp_path, monkeypatch):
    noarch = tmp_path / "served/channel/noarch"
    noarch.mkdir(parents=True)
    write_model(tmp_path / "built/site-packages/en_core_web_lg/en_core_web_lg-3.8.0")
    with tarfile.open(noarch / ARCHIVE, "w:bz2") as archive:
        archive.add(tmp_path / "built/site-packages", "site-packages")
    content = (noarch / ARCHIVE).read_bytes()
    sha256 = hashlib.sha256(content).hexdigest()
    record = {"name": "tiny", "version": "1.0", "build": "0", "build_number": 0, "depends": []}
    record |= {"subdir": "noarch", "sha256": sha256, "size": len(content)}
    (noarch / "repodata.json").write_text(json.dumps({"packages": {ARCHIVE: record}}))

    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/channel"
        package = conda_forge.Package("tiny", "1.0", sha256, url)
        monkeypatch.setattr(conda_forge, "Package", lambda *_: package)
        monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
        monkeypatch.setattr(model_folder, "find_spec", lambda name: None)
        monkeypatch.delenv("POSNOISE_MODEL", raising=False)
        yield noarch
        server.shutdown()


def cached(tmp_path):
    return [path.name for path in (tmp_path / "cache").iterdir() if path.suffix != ".lock"]


def test_the_model_is_fetched_once_with_progress(channel, tmp_path):
    (tmp_path / "cache/tiny-1.0.partial/unpacked").mkdir(parents=True)  # left by a killed run
    shares = []
    folder = model_folder.locate_model(ENGLISH, shares.append)
    assert (folder / "meta.json").is_file()
    assert shares[-1] == 1
    assert cached(tmp_path) == ["tiny-1.0"]
    (channel / ARCHIVE).unlink()
    assert model_folder.locate_model(ENGLISH, pytest.fail) == folder


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda channel: (channel / ARCHIVE).write_bytes(b"cut short"), "checksum"),
        (lambda channel: (channel / ARCHIVE).unlink(), "404"),
    ],
)
def test_a_failed_fetch_says_what_to_do_and_leaves_nothing(channel, tmp_path, damage, cause):
    damage(channel)
    with pytest.raises(ModelError, match=f"{cause}.*POSNOISE_MODEL"):
        model_folder.locate_model(ENGLISH)
    assert cached(tmp_path) == []


def test_a_channel_cannot_vouch_for_another_file(channel, monkeypatch):
    package = replace(conda_forge.Package(), sha256="0" * 64)
    monkeypatch.setattr(conda_forge, "Package", lambda *_: package)
    with pytest.raises(ModelError, match="known checksum"):
        model_folder.locate_model(ENGLISH)


def test_the_named_folder_comes_first_and_the_installed_package_second(
    channel, tmp_path, monkeypatch
):
    from importlib.util import find_spec

    installed = write_model(tmp_path / "site/en_core_web_lg/en_core_web_lg-3.8.0")
    (installed.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(model_folder, "find_spec", find_spec)
    assert model_folder.locate_model(ENGLISH) == installed

    named = write_model(tmp_path / "lab/en_core_web_lg-3.8.0")
    for folder in (named, named.parent):
        monkeypatch.setenv("POSNOISE_MODEL", str(folder))
        assert model_folder.locate_model(ENGLISH) == named


def test_no_other_model_is_swapped_in(channel, tmp_path, monkeypatch):
    monkeypatch.setenv("POSNOISE_MODEL", str(write_model(tmp_path / "small", "core_web_sm")))
    with pytest.raises(ModelError, match=r"holds en_core_web_sm 3\.8\.0"):
        model_folder.locate_model(ENGLISH)
    monkeypatch.setenv("POSNOISE_MODEL", str(tmp_path / "absent"))
    with pytest.raises(ModelError, match="holds no spaCy model"):
        model_folder.locate_model(ENGLISH)


def test_a_damaged_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("POSNOISE_MODEL", str(write_model(tmp_path / "model")))
    monkeypatch.setattr("posnoise_core.masking.tagging.tagger._PIPELINES", {})
    with pytest.raises(ModelError, match="is damaged"):
        Tagger(ENGLISH).load()
