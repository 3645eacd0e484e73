"""Word clouds, drawn by the `wordcloud` package where it is installed."""

import io
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from posnoise_core.reporting.blocks import printable

MOST_WORDS = 80
_LONGEST_WORD, _WIDTH, _LEAST_FONT_SIZE = 24, 360, 15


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
    from PIL import ImageFont
    from wordcloud import WordCloud

    shortened: Counter[str] = Counter()
    for word, count in counts:
        on_one_line = " ".join(printable(word[:_LONGEST_WORD]).split()) or "·"
        shortened[on_one_line + ("…" if len(word) > _LONGEST_WORD else "")] += count
    font = str(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"))
    ems = ImageFont.truetype(font, 100).getlength(shortened.most_common(1)[0][0]) / 100
    cloud = WordCloud(
        font_path=font,
        width=_WIDTH,
        height=250,
        scale=3,
        margin=5,
        mode="RGBA",
        background_color=None,
        color_func=lambda *_, **__: colour,
        # wordcloud fails if not even the first word fits.
        min_font_size=min(_LEAST_FONT_SIZE, int(0.9 * _WIDTH / max(1, ems))),
        max_font_size=56,
        prefer_horizontal=1,
        random_state=0,
    ).generate_from_frequencies(shortened)
    cloud.to_image().save(png := io.BytesIO(), "png", compress_level=1)
    return {"png": png.getvalue(), "svg": cloud.to_svg(embed_font=True).encode()}
