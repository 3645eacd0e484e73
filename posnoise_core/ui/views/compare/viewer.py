"""The three linked panes. Text reaches the browser as data and is only ever set as text."""

from collections.abc import Iterator, Sequence

import streamlit as st

from posnoise_core.masking.alignment import Unit
from posnoise_core.masking.distortion import MAX_K
from posnoise_core.masking.masked_text import Reason, Token
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.posnoise import SYMBOLS
from posnoise_core.masking.residual import may_be_name
from posnoise_core.masking.side_by_side import Place, SideBySide
from posnoise_core.ui.widgets.components import component

_UNITS_PER_PART = 50_000
# A row is the same stretch of text in all panes, so they can never drift apart.
_ROW_UNITS_WANTED, _ROW_UNITS_MOST = 70, 200
_TOPIC_WORD = ("topic", "Topic word kept")


def show_panes(both: SideBySide, masking: Masking, *, differences: bool) -> None:
    places = both.places
    if len(places) > _UNITS_PER_PART:
        starts = range(0, len(places), _UNITS_PER_PART)
        start = st.selectbox(
            "This text is shown in parts. The figures and downloads cover all of it.",
            starts,
            format_func=lambda start: f"Part {starts.index(start) + 1} of {len(starts)}",
        )
        places = places[start : start + _UNITS_PER_PART]
    data = _payload(both, places, masking) | {"onlyDifferences": differences}
    component("panes")(key="panes", data=data)


def _payload(both: SideBySide, places: Sequence[Place], masking: Masking) -> dict[str, object]:
    source = both.source
    styles: set[tuple[str, str]] = set()
    notes: dict[str, int] = {}

    def piece(token: Token, category: Reason) -> list[str]:
        if token.mask is not None:
            return [token.mask, "mask"]
        if not token.is_word:
            return [source[token.start : token.end], ""]
        style = _TOPIC_WORD if category in SYMBOLS else _style(category)
        styles.add(style)
        return [source[token.start : token.end], style[0]]

    def cell(unit: Unit) -> list[object]:
        note = (
            f"POSNoise: {_explain(unit.posnoise, masking)}\n"
            f"TextDistortion: {_explain(unit.distortion, masking)}"
        )
        if any(
            t.entry and may_be_name(source[t.start : t.end], t, both.language)
            for t in unit.posnoise
        ):
            note += "\nHere, this listed word may be a name."
        return [
            source[unit.start : unit.end],
            [piece(token, token.reason) for token in unit.posnoise],
            [piece(token, unit.posnoise_at(token.start).reason) for token in unit.distortion],
            notes.setdefault(note, len(notes)),
            int(unit.differs(source)),
        ]

    units = {at: cell(both.units[at]) for at in {place.unit for place in places}}
    return {
        "textId": str(hash((source, places[0].start if places else 0))),
        "titles": ["Original", "POSNoise", masking.label],
        "units": units,
        "rows": list(_rows(source, places)),
        "notes": list(notes),
        "legend": [style for style in (*map(_style, Reason), _TOPIC_WORD) if style in styles],
        "symbols": [
            [],
            [[symbol, reason.value.lower()] for reason, symbol in SYMBOLS.items()],
            [["*", "any other word"], ["#", "digits"]],
        ],
    }


def _style(category: Reason) -> tuple[str, str]:
    return category.name.lower(), category.value


def _rows(source: str, places: Sequence[Place]) -> Iterator[list[tuple[str, int]]]:
    """Yield rows of (white space, unit). Rows end with paragraphs or sentences."""
    row: list[tuple[str, int]] = []
    position = places[0].start if places else 0
    for start, end, unit in places:
        gap = source[position:start]
        at_pause = gap and ("\n" in gap or source[position - 1] in ".!?")
        if (
            gap.count("\n") > 1
            or (at_pause and len(row) >= _ROW_UNITS_WANTED)
            or len(row) >= _ROW_UNITS_MOST
        ):
            yield row
            row = []
        row.append((gap, unit))
        position = end
    if row:
        yield row


def _explain(tokens: list[Token], masking: Masking) -> str:
    words = [token for token in tokens if token.is_word] or tokens
    return "; ".join(dict.fromkeys(_reason(token, masking) for token in words[:6]))


def _reason(token: Token, masking: Masking) -> str:
    why = token.reason.value.lower()
    if token.reason in (Reason.FREQUENT, Reason.INFREQUENT):
        limit = f"{'within' if token.kept else 'beyond'} k = {masking.k:,}"
        why = f"rank {token.rank:,}, {limit}" if token.rank else f"not in the top {MAX_K:,} words"
    elif token.entry:
        why += f" “{token.entry}”"
    return f"kept, {why}" if token.kept else f"masked, {why}"
