"""Word clouds of what each masking leaves."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import streamlit as st
from PIL.Image import Image
from wordcloud import WordCloud

from posnoise_core.masking.residual import Residue
from posnoise_core.ui import session
from posnoise_core.ui.widgets.charts import AMBER, TEAL

_MOST_WORDS = 80
_LONGEST_WORD = 24  # a much longer one fits nowhere, and wordcloud then raises
_COLUMNS = 4


def masking_title(k: int | None) -> str:
    return "POSNoise" if k is None else f"TextDistortion, k = {k:,}"


def show_clouds(residue: Residue, ks: Sequence[int]) -> None:
    maskings = [None, *ks]
    for first in range(0, len(maskings), _COLUMNS):
        for column, k in zip(st.columns(_COLUMNS), maskings[first:], strict=False):
            counts, title = residue.counts(k), masking_title(k)
            with column.container(border=True, height="stretch", gap="xsmall"):
                st.markdown(f"**{title}**")
                st.caption(f"{residue.share(k):.1%} of all words; {len(counts):,} distinct")
                if counts:
                    key = tuple(counts.most_common(_MOST_WORDS)), TEAL if k is None else AMBER
                    cloud = session.visitor().remembered(
                        "cloud", key, partial(_cloud, *key), most=20
                    )
                    st.image(cloud, width="stretch", alt=f"Word cloud for {title}")
                else:
                    st.text("Nothing is left.")


def _cloud(counts: Sequence[tuple[str, int]], colour: str) -> Image:
    shortened: Counter[str] = Counter()
    for word, count in counts:
        shortened[word if len(word) <= _LONGEST_WORD else word[:_LONGEST_WORD] + "…"] += count
    cloud = WordCloud(
        width=360,
        height=230,
        scale=2,
        margin=6,
        mode="RGBA",
        background_color=None,
        color_func=lambda *_, **__: colour,
        min_font_size=10,
        max_font_size=56,
        prefer_horizontal=1,
        random_state=0,
    )
    image: Image = cloud.generate_from_frequencies(shortened).to_image()
    return image
