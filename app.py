"""POSNoise Workbench. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from posnoise_core.ui.loading import start_loading
from posnoise_core.ui.server import ASSETS, OwnOriginOnly


def main() -> None:
    logo = str(ASSETS / "logo.svg")
    st.set_page_config(page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    start_loading()
    pages = [
        st.Page("pages/compare.py", title="Compare", default=True),
        st.Page("pages/case.py", title="Case"),
        st.Page("pages/residual_topics.py", title="Residual topics"),
        st.Page("pages/benchmark.py", title="Benchmark"),
    ]
    st.navigation(pages, position="top").run()


if st.runtime.exists():  # Streamlit's AppTest runs this file as a plain script
    main()
else:
    # With st.App, a deep link to a server that has just started also goes through main().
    app = st.App(main, middleware=[Middleware(OwnOriginOnly)])
