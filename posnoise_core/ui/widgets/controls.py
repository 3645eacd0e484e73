"""TextDistortion's settings, which keep their values from page to page."""

import streamlit as st

from posnoise_core.masking.distortion import DEFAULT_K, MAX_K
from posnoise_core.masking.maskings import DISTORTIONS, Masking
from posnoise_core.ui import session
from posnoise_core.ui.widgets.binding import bound

# Roughly logarithmic: on a linear slider, every k of interest would lie in the first tenth.
_STOPS = {1, 5, *range(10, 300, 10), *range(300, 1000, 50), *range(1000, MAX_K + 1, 500)}


def choose_k(key: str, label: str, default: int) -> int:
    with st.container(horizontal=True, wrap=False):
        st.select_slider(
            label,
            sorted(_STOPS | {session.choice(key, default)}),
            help="TextDistortion keeps the k commonest words of the language and masks all others.",
            **bound(key, default, widget="slider"),
        )
        return st.number_input("Exact k", 1, MAX_K, width=105, required=True, **bound(key, default))


def choose_distortion() -> Masking:
    slider, switch = st.columns([7, 3])
    with slider:
        k = choose_k("k", "TextDistortion k", DEFAULT_K)
    name = switch.segmented_control(
        "Variant",
        DISTORTIONS,
        required=True,
        format_func=str.upper,
        help="DV-SA writes one asterisk for a masked word. DV-MA writes one for each letter.",
        **bound("variant", DISTORTIONS[0]),
    )
    return Masking(name or DISTORTIONS[0], k)
