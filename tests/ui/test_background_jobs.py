import gc
import threading

from posnoise_core.ui.widgets.jobs import Job


def endless(started):
    def work(progress):
        yield "first"
        started.set()
        while True:
            progress(0.5, "busy")

    return work


def test_a_cancelled_job_keeps_what_it_has():
    job = Job(endless(started := threading.Event()))
    started.wait()
    job.cancel()
    job.thread.join()
    assert job.state.items == ["first"]


def test_a_job_ends_with_its_visitor():
    thread = Job(endless(threading.Event())).thread
    gc.collect()
    thread.join(30)
    assert not thread.is_alive()
