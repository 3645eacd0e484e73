"""Word clouds of what each masking leaves."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from posnoise_core.masking.residual import Residue
from posnoise_core.reporting import word_cloud
from posnoise_core.ui import session
from posnoise_core.ui.widgets.charts import AMBER, TEAL

_COLUMNS = 3


def masking_title(k: int | None) -> str:
    return "POSNoise" if k is None else f"TextDistortion, k = {k:,}"


def show_clouds(residue: Residue, ks: Sequence[int]) -> None:
    if reason := word_cloud.why_unavailable():
        st.info(reason)
        return
    maskings = [None, *ks]
    for first in range(0, len(maskings), _COLUMNS):
        for column, k in zip(st.columns(_COLUMNS), maskings[first:], strict=False):
            counts = residue.counts(k)
            with column.container(border=True, height="stretch", gap="xsmall"):
                st.markdown(f"**{masking_title(k)}**")
                st.caption(f"{residue.share(k):.1%} of all words; {len(counts):,} distinct")
                if counts:
                    _show_cloud(tuple(counts.most_common(word_cloud.MOST_WORDS)), k)
                else:
                    st.text("Nothing is left.")


def _show_cloud(counts: tuple[tuple[str, int], ...], k: int | None) -> None:
    key = counts, TEAL if k is None else AMBER
    files = session.visitor().remembered("cloud", key, partial(word_cloud.draw, *key), most=20)
    st.image(files["png"], width="stretch", alt=f"Word cloud for {masking_title(k)}")
    stem = "cloud posnoise" if k is None else f"cloud k {k}"
    with st.container(horizontal=True, horizontal_alignment="right"):
        for kind, data in files.items():
            name = f"{stem}.{kind}"
            st.download_button(
                kind.upper(),
                data,
                name,
                key=name,
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )
