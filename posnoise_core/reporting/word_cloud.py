"""Word clouds, drawn by the `wordcloud` package where it is installed."""

import io
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from posnoise_core.reporting.blocks import printable

MOST_WORDS = 80
_LONGEST_WORD = 24  # a much longer one fits nowhere, and wordcloud then raises


def why_unavailable() -> str:
    """Return why no cloud can be drawn here, or an empty string."""
    if find_spec("wordcloud"):
        return ""
    return (
        "The clouds need the package wordcloud, which is not installed: it has no ready-made build "
        "for this Python. To see them, install the workbench with Python 3.11 to 3.14."
    )


def draw(counts: Sequence[tuple[str, int]], colour: str) -> dict[str, bytes]:
    """Return one layout of the words as a "png" and an "svg" file."""
    import matplotlib
    from wordcloud import WordCloud

    shortened: Counter[str] = Counter()
    for word, count in counts:
        on_one_line = " ".join(printable(word[:_LONGEST_WORD]).split()) or "·"
        shortened[on_one_line + ("…" if len(word) > _LONGEST_WORD else "")] += count
    cloud = WordCloud(
        font_path=str(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")),
        width=360,
        height=250,
        scale=3,
        margin=5,
        mode="RGBA",
        background_color=None,
        color_func=lambda *_, **__: colour,
        min_font_size=15,
        max_font_size=56,
        prefer_horizontal=1,
        random_state=0,
    ).generate_from_frequencies(shortened)
    cloud.to_image().save(png := io.BytesIO(), "png", compress_level=1)
    return {"png": png.getvalue(), "svg": cloud.to_svg(embed_font=True).encode()}
