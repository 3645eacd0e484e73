"""Small parts of the page that are written in HTML, CSS and JavaScript, under `assets/`."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from posnoise_core.paths import ASSETS


def component(name: str) -> Callable[..., Any]:
    html, css, js = (_asset(f"{name}.{kind}") for kind in ("html", "css", "js"))
    return st.components.v2.component(name, html=html, css=css, js=js)


@cache
def _asset(name: str) -> str | None:
    return (ASSETS / name).read_text("utf-8") if (ASSETS / name).exists() else None
