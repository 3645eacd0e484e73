"""Choices that outlive their widgets, so that any page or callback can read and set them."""

from collections.abc import Callable
from typing import TypedDict
from uuid import uuid4

import streamlit as st

from posnoise_core.ui.widgets.actions import action_on_value


class Binding(TypedDict):
    key: str
    on_change: Callable[[], None]


def bound(name: str, default: object, widget: str = "widget") -> Binding:
    """Widget arguments that keep the widget in step with `st.session_state[name]`.

    `persist_state` is not enough: a value set from code is lost while its widget is off screen.
    """
    state, shown = st.session_state, f"{name}_{widget}"
    value = state.setdefault(name, default)
    # A browser that lags sends the old value, which would pass for an edit. A new widget has none.
    if shown not in state or state[shown][1] != value:
        state[shown] = f"{shown}_{uuid4().hex}", value
    key = state[shown][0]
    state[key] = value

    def keep(edited: object) -> None:
        if shown in state and state[shown][0] == key:  # a replaced widget can still call back
            state[name], state[shown] = edited, (key, edited)

    return {"key": key, "on_change": action_on_value(key, keep)}
