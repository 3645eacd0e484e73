"""POSNoise Workbench. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from posnoise_core.paths import ASSETS
from posnoise_core.ui import session
from posnoise_core.ui.server import OwnOriginOnly, keep_uploads_in_memory
from posnoise_core.ui.widgets.loading import start_loading


def main() -> None:
    logo = str(ASSETS / "logo.svg")
    st.set_page_config(page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    start_loading()
    pages = {
        "": [
            st.Page("pages/start.py", title="Start", default=True),
            st.Page("pages/compare.py", title="Compare maskings"),
            st.Page("pages/residual_topics.py", title="Residual topics"),
            st.Page("pages/case.py", title="Verify a case"),
            st.Page("pages/learn.py", title="Learn"),
        ],
        "Many texts": [
            st.Page("pages/screen.py", title="Screen a class"),
            st.Page("pages/rank.py", title="Rank suspects"),
            st.Page("pages/group.py", title="Group texts"),
            st.Page("pages/scan.py", title="Scan a document"),
        ],
        "Research": [
            st.Page("pages/benchmark.py", title="Benchmark methods"),
            st.Page("pages/audit.py", title="Audit or build a corpus"),
        ],
        "More": [
            st.Page("pages/seminar.py", title="Seminar"),
            st.Page("pages/glossary.py", title="Glossary"),
        ],
    }
    page = st.navigation(pages, position="top")
    if session.meet_browser():
        page.run()


if st.runtime.exists():  # Streamlit's AppTest runs this file as a plain script
    main()
else:
    keep_uploads_in_memory()
    # With st.App, a deep link to a server that has just started also goes through main().
    app = st.App(main, middleware=[Middleware(OwnOriginOnly)])
