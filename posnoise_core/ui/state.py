"""Choices that outlive their widgets, so that any page or callback can read and set them."""

from collections.abc import Callable
from typing import TypedDict

import streamlit as st

from posnoise_core.ui.actions import action_on_value


class Binding(TypedDict):
    key: str
    on_change: Callable[[], None]


def bound(name: str, default: object, widget: str = "widget") -> Binding:
    """Widget arguments that keep the widget in step with `st.session_state[name]`.

    `persist_state` is not enough: a value set from code is lost while its widget is off screen.
    """
    key = f"{name}_{widget}"
    st.session_state[key] = st.session_state.setdefault(name, default)

    def keep(value: object) -> None:
        st.session_state[name] = value

    return {"key": key, "on_change": action_on_value(key, keep)}
