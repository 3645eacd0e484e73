"""Private: everything that imports Streamlit."""
