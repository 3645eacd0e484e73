"""Messages that may quote a user's text or file name. Streamlit's alerts would render Markdown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from posnoise_core.errors import InputError
from posnoise_core.ui import session


def problem(title: str, detail: str) -> None:
    """Show an error. `title` is read as Markdown, and `detail` is shown literally."""
    _notice(f":red[**✕ {title}**]", detail)


def caution(title: str, detail: str) -> None:
    _notice(f":orange[**⚠ {title}**]", detail)


def remark(title: str, detail: str) -> None:
    _notice(f"**{title}**", detail)


def report(slot: str, message: str) -> None:
    """Store an action's message for `show_reports`."""
    session.tab().problems[slot].append(message)


@contextmanager
def reporting(slot: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        report(slot, str(error))


def show_reports(slot: str, title: str, show: Callable[[str, str], None] = problem) -> None:
    """Show each stored message once. The container keeps later elements in place."""
    with st.container():
        if messages := session.tab().problems.get(slot):
            show(title, "\n".join(dict.fromkeys(messages)))
            session.tab().problems.pop(slot, None)


def _notice(title: str, detail: str) -> None:
    with st.container(border=True, gap="xsmall"):
        st.markdown(title)
        st.text(detail)
