import re
import threading
import time

import pytest
import streamlit as st

from posnoise_core.paths import APP_FOLDER
from posnoise_core.ui import server
from posnoise_core.ui.job import CancelledError, Job
from posnoise_core.ui.visitors import HOURS_IN_MEMORY, Visitors
from posnoise_core.workspace.workspace import RunResult


def endless_job():
    started = threading.Event()

    def work(progress):
        yield "first"
        started.set()
        while True:
            progress(0.5, "busy")

    job = Job(work, RunResult("", [], {}, []), pytest.fail)
    started.wait()
    return job


def test_a_cancelled_job_keeps_what_it_has():
    (job := endless_job()).cancel()
    job.thread.join()
    assert (job.result.items, type(job.error)) == (["first"], CancelledError)


def test_a_visitor_is_forgotten_some_hours_after_the_last_tab_closes():
    connected, later = {"tab"}, time.time() + 100 * 3600
    visitors = Visitors(connected.__contains__)
    visitor = visitors.get("secret", may_keep=False)
    visitor.cases_in_tabs["tab"], visitor.jobs["run"] = "case", (job := endless_job())
    visitors.sweep(later)
    connected.clear()
    visitors.sweep(later + HOURS_IN_MEMORY * 3600 - 1)
    assert visitor.jobs
    visitors.sweep(later + HOURS_IN_MEMORY * 3600 + 1)
    job.thread.join()
    assert visitors.get("secret", may_keep=False) is not visitor


@pytest.mark.parametrize(
    ("options", "headers", "expected"),
    [
        ({}, {}, True),
        ({"server.address": "0.0.0.0"}, {}, False),
        ({"server.address": None}, {}, False),
        ({"server.allowedHosts": ["workbench.example.org"]}, {}, False),
        ({"server.corsAllowedOrigins": ["https://workbench.example.org"]}, {}, False),
        ({}, {"Host": "workbench.example.org"}, False),
        ({}, {"X-Forwarded-For": "192.0.2.1"}, False),
    ],
)
def test_work_is_kept_only_for_this_machine(monkeypatch, options, headers, expected):
    local = {"server.address": "127.0.0.1", "server.allowedHosts": ["localhost", "127.0.0.1"]}
    monkeypatch.setattr(st, "get_option", (local | options).get)
    assert server.serves_only_this_machine({"Host": "localhost:8501"} | headers) == expected


def test_one_module_knows_the_session():
    sources = [
        APP_FOLDER / "app.py",
        *APP_FOLDER.glob("pages/*.py"),
        *APP_FOLDER.glob("posnoise_core/**/*.py"),
    ]
    uses = re.compile(r'session_state|query_params|st\.context|scope="session"|script_run_ctx')
    assert [path.name for path in sources if uses.search(path.read_text("utf-8"))] == ["session.py"]
