"""Tabs of which the open one is still open after another page or a reload."""

from collections.abc import Sequence

import streamlit as st
from streamlit.elements.lib.mutable_tab_container import TabContainer

from posnoise_core.ui import session


def lasting_tabs(name: str, labels: Sequence[str]) -> Sequence[TabContainer]:
    if not session.has_widget(name) and session.choice(name) in labels:
        session.set_widget_value(name, session.choice(name))
    tabs = st.tabs(labels, key=name, on_change="rerun")
    if (opened := session.widget_value(name)) != session.choice(name, labels[0]):
        session.choose(**{name: opened})
    return tabs
