"""A ten-minute lesson, in which everything is computed as you watch."""

import streamlit as st

from posnoise_core.teaching import lessons
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.views.learn import steps
from posnoise_core.ui.views.learn.tabs import lasting_tabs
from posnoise_core.ui.widgets import loading

STEPS = {
    "1. How POSNoise masks": (steps.algorithm, "compare", "Mask your own texts"),
    "2. The topic trap": (steps.topic_trap, "case", "Verify a case under each masking"),
    "3. Choosing k": (steps.choosing_k, "residual_topics", "See what leaks from your own texts"),
    "4. What a ratio says": (steps.likelihood_ratio, "case", "Get the ratio for a case"),
    lessons.BASE_RATES: (steps.base_rates, "screen", "Screen a class"),
    lessons.PLANTED_BIAS: (steps.planted_bias, "audit", "Audit a corpus for its biases"),
}

page_header(
    "Learn",
    "Authorship verification in six steps and about ten minutes.",
    ["token", "likelihood ratio", "prior", "base rate"],
)
tabs = lasting_tabs("lesson", list(STEPS))
loading.wait_for_tagger()
for tab, (show, page, invitation) in zip(tabs, STEPS.values(), strict=True):
    if tab.open:
        with tab, st.container(width=950):
            show()
            st.page_link(f"pages/{page}.py", label=f"**{invitation} →**")
st.caption(
    "Steps 1 to 3 follow Halvani and Graner, *POSNoise: An Effective Countermeasure Against Topic "
    "Biases in Authorship Analysis* (2021). Step 6 follows Bevendorff, Hagen, Stein and Potthast, "
    "*Bias Analysis and Mitigation in the Evaluation of Authorship Verification* (2019)."
)
