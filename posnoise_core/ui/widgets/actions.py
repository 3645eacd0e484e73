"""What a click or an upload sets off, carried out to its end.

When the user acts again, Streamlit stops a running callback at its next use of the session state,
and never repeats it. So a callback only notes the action, and each page begins with those noted.
An action may be started twice, and must then have the effect of once.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import streamlit as st

_WAITING = "waiting_actions"


def action(work: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """For a widget's `on_click` or `on_change`."""
    waiting = _waiting()
    return lambda: waiting.append(partial(work, *arguments))


def action_on_value(key: str, work: Callable[[Any], object]) -> Callable[[], None]:
    """`work` receives the widget's new value. It is read at once: a page switch would drop it."""
    waiting = _waiting()
    return lambda: waiting.append(partial(work, st.session_state[key]))


def carry_out_actions() -> None:
    for work in list(_waiting()):
        with unless_stopped(_strike_off, work):
            work()


@contextmanager
def unless_stopped(strike_off: Callable[..., object], *arguments: object) -> Iterator[None]:
    """Strike a request off once its work has ended or failed. After a stop, it stays."""
    try:
        yield
    except Exception:  # a fault would recur in every run; a stop is not an Exception
        strike_off(*arguments)
        raise
    strike_off(*arguments)


def forget(key: str) -> None:
    st.session_state.pop(key, None)


def clear_session() -> None:
    """The list of actions stays, so that clearing too is finished after a stop."""
    for key in st.session_state.keys() - {_WAITING}:
        forget(str(key))


def _waiting() -> list[Callable[[], object]]:
    waiting: list[Callable[[], object]] = st.session_state.setdefault(_WAITING, [])
    return waiting


def _strike_off(work: Callable[[], object]) -> None:
    with suppress(ValueError):  # a stopped run and its successor can both get this far
        _waiting().remove(work)
