"""What a scan found, drawn along the document."""

import html

import plotly.graph_objects as go
import streamlit as st

from posnoise_core.analysis.scan.places import Place, where
from posnoise_core.analysis.scan.rolling import Rolling
from posnoise_core.analysis.scan.scanning import (
    Scan,
)
from posnoise_core.calibration import scale
from posnoise_core.reporting import rolling_report, scan_report
from posnoise_core.reporting.figures import DEEPEST_BAND
from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action_on_value
from posnoise_core.ui.widgets.binding import showing
from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, show_figure


def show_curve(scan: Scan) -> None:
    def clicked(state: dict[str, dict[str, list[dict[str, int]]]]) -> None:
        for point in state["selection"]["points"][:1]:
            _go_to(scan, scan["curve"][point["point_index"]]["character"])

    figure, chosen = _curve(scan), _places(scan)[1]
    figure.add_vline(chosen["word"], line_color=GREY)
    key = f"{_place_key(scan)}_chart_{chosen['character']}"
    show_figure(figure, 220, "The style along the document", key, action_on_value(key, clicked))
    st.caption(scan_report.curve_caption(scan))


def choose_place(scan: Scan) -> Place:
    """Return the place chosen on the curve, or from the list that serves a keyboard."""
    places, chosen = _places(scan)
    st.selectbox(
        "A place: click the curve, or choose one",
        sorted(places),
        format_func=lambda at: _named(places[at]),
        **showing(f"{_place_key(scan)}_list", chosen["character"], lambda _, at: _go_to(scan, at)),
    )
    return chosen


def show_bars(scan: Scan) -> None:
    stretches = scan["stretches"]
    ratios = [one["log10_lr"] or 0 for one in stretches]
    figure = go.Figure()
    figure.add_bar(
        x=[one["start"]["word"] for one in stretches],
        y=ratios,
        width=[one["words"] for one in stretches],
        offset=0,
        marker_color=[AMBER if ratio > 0 else TEAL for ratio in ratios],
        hovertext=[html.escape(_named(one["start"]), quote=False) for one in stretches],
        hoverinfo="text",
    )
    reach = 1.1 * max(0.4, *map(abs, ratios))
    figure.update_xaxes(title="Words of prose", range=[0, len(scan["prose"].split())])
    figure.update_yaxes(title="Ratio", range=[-reach, reach])
    ticks = scale.TICKS | scale.POWERS
    figure.update_yaxes(tickvals=[*ticks], ticktext=[*ticks.values()])
    show_figure(figure, 220, "Each stretch against the known texts")
    st.caption(scan_report.AGAINST_KNOWN)


def show_bands(rolling: Rolling) -> None:
    names = [html.escape(name, quote=False) for name in rolling_report.names(rolling)]
    ratios, ticks = rolling_report.ratios(rolling), {at: scale.POWERS[at] for at in (-1, 0, 1)}
    bands = go.Heatmap(
        x=rolling_report.edges(rolling),
        z=ratios,
        text=[list(map(scale.written, row)) for row in ratios],
        hovertemplate="%{text}<extra></extra>",
        colorscale=[TEAL, "#f2f2f2", AMBER],
        zmin=-DEEPEST_BAND,
        zmax=DEEPEST_BAND,
        xgap=1,
        ygap=4,
        colorbar={"tickvals": [*ticks], "ticktext": [*ticks.values()], "thickness": 12},
    )
    figure = go.Figure(bands).update_xaxes(title="Words of prose")
    figure.update_yaxes(tickvals=[*range(len(names))], ticktext=names, autorange="reversed")
    show_figure(figure, 110 + 36 * len(names), "Each candidate along the document")
    st.caption(rolling_report.BANDS)


def _places(scan: Scan) -> tuple[dict[int, Place], Place]:
    """Return the places by their character, and the one that is chosen."""
    edges = scan["places"] or ([scan["likeliest"]["start"]] if scan["likeliest"] else [])
    places = {place["character"]: place for place in (*scan["curve"], *edges)}
    first = max(edges or scan["curve"], key=lambda place: place["score"])
    return places, places.get(session.tab().widget_memory.get(_place_key(scan), -1), first)


def _place_key(scan: Scan) -> str:
    return f"place_{hash(scan['prose'])}"


def _go_to(scan: Scan, character: int) -> None:
    session.tab().widget_memory[_place_key(scan)] = character


def _named(place: Place) -> str:
    located = ", ".join(filter(None, (f"Word {place['word'] + 1:,}", where(place))))
    return f"{located}: “{place['opening']}…”"


def _curve(scan: Scan) -> go.Figure:
    figure = go.Figure()
    figure.add_scatter(
        x=scan_report.curve_words(scan),
        y=[place["score"] for place in scan["curve"]],
        mode="lines+markers",
        line_color=TEAL,
        marker_size=9,
        hovertext=[html.escape(_named(place), quote=False) for place in scan["curve"]],
        hoverinfo="text",
    )
    for band in scan_report.bands(scan):
        figure.add_vrect(*band, fillcolor=AMBER, opacity=0.22, line_width=0, layer="below")
    figure.add_hline(0, line={"color": GREY, "dash": "dash"})
    return figure.update_xaxes(title="Words of prose", range=[0, len(scan["prose"].split())])
