"""A word cloud, laid out once for both PNG and SVG."""

import io
from collections import Counter
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from posnoise_core.reporting.blocks import printable

WIDTH, HEIGHT = 1080, 690
MOST_WORDS = 80
_LARGEST, _SMALLEST, _MARGIN, _GRID = 170, 40, 7, 12
_LONGEST_WORD = 24


class Placed(NamedTuple):
    word: str
    size: int
    x: int
    """Of its middle."""
    y: int
    width: float


def lay_out(counts: Sequence[tuple[str, int]]) -> list[Placed]:
    """The commonest first, each at the free place nearest the middle, until the cloud is full."""
    shortened: Counter[str] = Counter()
    for word, count in counts:
        on_one_line = " ".join(printable(word[:_LONGEST_WORD]).split()) or " "
        shortened[on_one_line + "…" * (len(word) > _LONGEST_WORD)] += count
    x, y = (axis.ravel() for axis in np.mgrid[0:WIDTH:_GRID, 0:HEIGHT:_GRID])
    order = np.argsort(np.hypot(x / WIDTH - 0.5, y / HEIGHT - 0.5), kind="stable")
    x, y = x[order], y[order]
    most, placed, size = max(shortened.values(), default=1), list[Placed](), _LARGEST
    largest = min(_LARGEST, np.sqrt(0.75 * WIDTH * HEIGHT * most / max(1, _ink(shortened))))
    for word, count in shortened.most_common(MOST_WORDS):
        # Area follows the count, and a rarer word is never larger.
        size = min(size, max(_SMALLEST, round(largest * np.sqrt(count / most))))
        while size >= _SMALLEST:
            width = _font(size).getlength(word)
            is_free = (abs(x - WIDTH / 2) < (WIDTH - width) / 2) & (
                abs(y - HEIGHT / 2) < (HEIGHT - 1.2 * size) / 2
            )
            for other in placed:
                is_free &= (abs(x - other.x) > (width + other.width) / 2 + 2 * _MARGIN) | (
                    abs(y - other.y) > (size + other.size) / 2 + _MARGIN / 2
                )
            if is_free.any():
                at = is_free.argmax()
                placed.append(Placed(word, size, int(x[at]), int(y[at]), width))
                break
            size -= 2
    return placed


def png(cloud: Sequence[Placed], colour: str) -> bytes:
    image = Image.new("RGBA", (WIDTH, HEIGHT), colour + "00")
    for one in cloud:
        ImageDraw.Draw(image).text((one.x, one.y), one.word, colour, _font(one.size), anchor="mm")
    image.save(file := io.BytesIO(), "png", compress_level=1)
    return file.getvalue()


def svg(cloud: Sequence[Placed], colour: str) -> bytes:
    """Each word is held to its width, so that another font cannot make two collide."""
    words = (
        f'<text x="{one.x}" y="{one.y + 0.35 * one.size:.0f}" font-size="{one.size}" '
        f'textLength="{one.width:.0f}" lengthAdjust="spacingAndGlyphs">{escape(one.word)}</text>'
        for one in cloud
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" fill="{colour}" '
        'font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle">'
        f"{''.join(words)}</svg>"
    ).encode()


def _ink(counts: Counter[str]) -> float:
    """The words' area, at a size of 1 for each time that they occur. A letter is 0.6 wide."""
    return sum(count * (0.6 * len(word) + 0.5) for word, count in counts.most_common(MOST_WORDS))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    import matplotlib

    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), size)
