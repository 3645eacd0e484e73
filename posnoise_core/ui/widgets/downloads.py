"""Downloads that hold what the user typed just before the click.

Streamlit's own button serves the file of the last finished run, so it misses text that only the
click commits. Here the click asks for a run, which makes the file and presses a hidden button.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal
from uuid import uuid4

import streamlit as st

from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action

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
    name: str
    data: bytes
    key: str = field(default_factory=lambda: f"file_{uuid4().hex}")


def fresh_download_button(
    label: str,
    make: Callable[[], bytes],
    file_name: str,
    *,
    help: str | None = None,
    type: Literal["primary", "secondary"] = "secondary",
    width: Literal["stretch", "content"] = "stretch",
) -> None:
    memory, asked, made = session.tab().widget_memory, f"asked: {label}", f"made: {label}"
    st.button(
        label, on_click=action(memory.update, {asked: True}), help=help, type=type, width=width
    )
    if memory.get(asked):
        with st.spinner("Writing…"):  # if the run is stopped here, the next one is still asked
            memory.pop(asked, None)
            memory[made] = _File(file_name, make())
    if file := memory.get(made):
        st.html(_HIDE)
        with st.container(key=f"unseen_{file.key}"):
            finish = action(lambda: memory.get(made) is file and memory.pop(made))
            st.download_button(file.name, file.data, file.name, key=file.key, on_click=finish)
            press = st.components.v2.component("press_once", js=_PRESS_ONCE)
            press(key=f"press_{file.key}", data={"key": file.key})
