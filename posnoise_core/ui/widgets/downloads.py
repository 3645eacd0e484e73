"""Downloads that hold what the user typed just before the click.

Streamlit's own button serves the file of the last finished run, so it misses text that only the
click commits. Here the click asks for a run, which makes the file and presses a hidden button.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal
from uuid import uuid4

import streamlit as st

from posnoise_core.ui.widgets.actions import action, forget, unless_stopped

_PRESS_ONCE = """
export default ({ data }) => {
  const search = setInterval(() => {
    const button = document.querySelector(`.st-key-${data.key} button:enabled`);
    if (!button) return;
    clearInterval(search);
    if (!button.dataset.pressed) button.click();
    button.dataset.pressed = "yes";
  }, 50);
  return () => clearInterval(search);
};
"""
_HIDE = "<style>div:has(> [class*='st-key-unseen_']) { display: none }</style>"


@dataclass(frozen=True)
class _File:
    data: bytes
    when_sent: Callable[[], object]
    key: str = field(default_factory=lambda: f"file_{uuid4().hex}")


def fresh_download_button(
    label: str,
    make: Callable[[], bytes],
    file_name: str,
    *,
    when_sent: Callable[[], object] = lambda: None,
    help: str | None = None,
    type: Literal["primary", "secondary"] = "secondary",
) -> None:
    state, asked, made = st.session_state, f"asked_{file_name}", f"made_{file_name}"
    ask = action(state.update, {asked: True})
    st.button(label, on_click=ask, help=help, type=type, width="stretch")
    if state.get(asked):
        with unless_stopped(forget, asked), st.spinner("Writing…"):
            state[made] = _File(make(), when_sent)
    if file := state.get(made):
        st.html(_HIDE)
        with st.container(key=f"unseen_{file.key}"):
            finish = action(_finish, made, file)
            st.download_button(file_name, file.data, file_name, key=file.key, on_click=finish)
            press = st.components.v2.component("press_once", js=_PRESS_ONCE)
            press(key=f"press_{file.key}", data={"key": file.key})


def _finish(slot: str, file: _File) -> None:
    file.when_sent()
    if st.session_state.get(slot) is file:
        forget(slot)
