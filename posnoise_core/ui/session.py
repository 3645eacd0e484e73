"""The only module that knows Streamlit's session: which visitor this is, and this tab's state.

A session lasts for one tab until it is reloaded. So the work is not in it but in the visitor's
workspace, which a key in the browser finds. The address names the tab's case, and opens nothing.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from posnoise_core.languages import Language, default_language
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.paths import ASSETS
from posnoise_core.ui import server
from posnoise_core.ui.visitors import Visitor, Visitors
from posnoise_core.workspace.upload import new_id
from posnoise_core.workspace.workspace import Workspace, job_of

_TAB, _SECRET, _CASE_PARAMETER = "tab", "browser", "case"
# By this, browsers found their kept work of format 1.
_EARLIER_COOKIE = "posnoise_visitor"
# Streamlit stops a run at its next use of the session state. An action must not be cut short, so
# the script's thread, which serves one session only, keeps the tab at hand.
_this_thread = threading.local()


@dataclass
class Tab:
    """What a reload may lose."""

    id: str
    visitor: Visitor
    is_remembered: bool
    case_id: str
    clearings: int
    choices: dict[str, Any]
    language: Language = field(default_factory=default_language)
    computed_by: str = ""
    """The earlier version that computed the result on this page, if one did."""
    actions: list[Callable[[], object]] = field(default_factory=list)
    acting: threading.Lock = field(default_factory=threading.Lock)
    problems: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Messages that wait to be shown, by slot."""
    questions: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    """Uploads that wait for the user to name a sender or a column, by slot."""
    times_emptied: Counter[str] = field(default_factory=Counter)
    """A count for each widget, which is emptied by giving it a new key."""
    widget_memory: dict[str, Any] = field(default_factory=dict)
    """What a widget carries from one run to the next, under a name of its own."""


def meet_browser() -> bool:
    """Ask the browser for its key, and tell whether it has answered. That takes a second run."""
    if _SECRET not in st.session_state and st.context.headers:  # a test without a browser has none
        ask = st.components.v2.component("browser_key", js=_key_script())
        if (secret := ask(key="browser_key", on_secret_change=lambda: None).secret) is None:
            return False
        st.session_state[_SECRET] = secret
        st.rerun()
    return True


def begin_run() -> None:
    """Carry out the actions that are waiting, each once and in order."""
    _this_thread.tab = None
    current = tab()
    with current.acting:
        # What was typed before a clearing, in any tab, must not come back after it.
        while current.actions and current.clearings == current.visitor.clearings:
            with current.visitor.keeper.one_step():
                current.actions.pop(0)()
    if current.clearings != current.visitor.clearings:
        secret = st.session_state.get(_SECRET, "")
        st.session_state.clear()
        st.session_state[_SECRET] = secret
        _this_thread.tab = None
        current = tab()
    current.language, current.computed_by = default_language(), ""
    if current.case_id in workspace().removed:
        current.case_id = new_id()
    current.visitor.cases_in_tabs[current.id] = current.case_id
    if current.case_id in workspace().cases or _CASE_PARAMETER in st.query_params:
        _name_case_in_address(current.case_id)


def tab() -> Tab:
    if getattr(_this_thread, "tab", None) is None:
        known = _visitor_of(st.session_state.get(_SECRET))
        current = st.session_state.get(_TAB)
        if current is None or (known and known is not current.visitor):
            current = st.session_state[_TAB] = _new_tab(known)
        _this_thread.tab = current
    this_tab: Tab = _this_thread.tab
    return this_tab


def visitor() -> Visitor:
    return tab().visitor


def language() -> Language:
    return tab().language


def tagger() -> Tagger:
    return visitor().tagger(language())


def workspace() -> Workspace:
    return visitor().keeper.workspace


def changing() -> AbstractContextManager[Workspace]:
    return visitor().keeper.changing()


def choice(name: str, default: Any = None) -> Any:
    """Return a choice. Those of a job are the same in all tabs, as its uploads are."""
    return (workspace() if job_of(name) else tab()).choices.get(name, default)


def choose(**choices: Any) -> None:
    """Store choices for this tab, and for tabs that are opened or reloaded later."""
    tab().choices |= choices
    with changing() as changed:
        changed.choices |= choices


def has_widget(key: str) -> bool:
    return key in st.session_state


def widget_value(key: str) -> Any:
    return st.session_state[key]


def set_widget_value(key: str, value: object) -> None:
    st.session_state[key] = value


def in_address(parameter: str) -> str:
    return st.query_params.get(parameter, "")


def _name_case_in_address(case_id: str) -> None:
    if st.query_params.get(_CASE_PARAMETER) != case_id:
        st.query_params[_CASE_PARAMETER] = case_id


def _visitor_of(secret: object) -> Visitor | None:
    if not (isinstance(secret, str) and server.is_secret(secret)):
        return None
    may_keep = server.serves_only_this_machine(st.context.headers)
    return _visitors().get(secret, st.context.cookies.get(_EARLIER_COOKIE, ""), may_keep=may_keep)


@cache
def _key_script() -> str:
    return (ASSETS / "browser_key.js").read_text("utf-8")


def _new_tab(known: Visitor | None) -> Tab:
    """Return a new tab. Without a key, its visitor ends with the session."""
    context, owner = get_script_run_ctx(), known or Visitor()
    tab_id, choices = context.session_id if context else "", dict(owner.keeper.workspace.choices)
    return Tab(tab_id, owner, bool(known), _first_case(owner), owner.clearings, choices)


def _first_case(owner: Visitor) -> str:
    """Return the id of the case in the address, or else the latest if no other tab has it."""
    cases = owner.keeper.workspace.open_cases
    if named := st.query_params.get(_CASE_PARAMETER):
        return named if named in cases else new_id()
    in_tabs = {case for tab_id, case in list(owner.cases_in_tabs.items()) if _is_connected(tab_id)}
    return next((latest for latest in list(cases)[-1:] if latest not in in_tabs), new_id())


def _is_connected(tab_id: str) -> bool:
    return st.runtime.exists() and st.runtime.get_instance().is_active_session(tab_id)


@st.cache_resource(show_spinner=False)
def _visitors() -> Visitors:
    visitors = Visitors(_is_connected)
    threading.Thread(target=visitors.keep_sweeping, daemon=True).start()
    return visitors
