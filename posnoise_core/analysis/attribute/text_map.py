"""How far all the texts of some line-ups lie from one another, as a map and as a tree."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

import numpy as np

from posnoise_core.analysis.attribute.choice import known_texts
from posnoise_core.analysis.attribute.line_up import LineUp
from posnoise_core.methods.built_in import MOST_TOKENS, Profile
from posnoise_core.methods.tokens import Tokens

_MOST_KNOWN_TEXTS, _LEAST_TEXTS, _TOKENS_OF_A_RUN = 120, 3, 700


class TextMap(TypedDict):
    names: list[str]
    writers: list[str | None]
    """None for a questioned text."""
    distances: list[list[float]]
    points: list[list[float]]
    """On the first two principal components."""
    explained: list[float]
    """The share of the variance along each."""
    left_out: int
    """How many known texts were too many to draw."""


def text_map(line_ups: Sequence[LineUp]) -> TextMap | None:
    """Return the map. A distance is 1 less the cosine of two departures from these texts' mean."""
    texts: list[tuple[str, str | None, Tokens]] = []
    known: dict[str, list[tuple[str, Tokens]]] = {}
    for line_up in line_ups:
        for at, one in enumerate(line_up.compared):
            assert one.verdict.comparison
            if not at:
                texts.append(
                    (one.verdict.case.questioned.name, None, one.verdict.comparison.questioned)
                )
            if one.name not in known:
                parts = known_texts(one.verdict, _TOKENS_OF_A_RUN)
                known[one.name] = list(
                    _named(parts, [d.name for d in one.verdict.prepared.prose.documents])
                )
    each, everything = (
        max(1, _MOST_KNOWN_TEXTS // max(1, len(known))),
        sum(map(len, known.values())),
    )
    most = everything if everything <= _MOST_KNOWN_TEXTS else each
    drawn = [(n, writer, t) for writer, own in known.items() for n, t in own[:most]][
        :_MOST_KNOWN_TEXTS
    ]
    if len(texts := [*texts, *drawn]) < _LEAST_TEXTS:
        return None
    scorer = line_ups[0].verifier.general_scorer
    features = [
        scorer.represent(Profile(t[: MOST_TOKENS.known]), is_known=False) for *_, t in texts
    ]
    departures = scorer.directions(features)[1].astype(float)
    departures -= departures.mean(axis=0)
    departures /= np.linalg.norm(departures, axis=1, keepdims=True) + 1e-12
    centred = departures - departures.mean(axis=0)
    variances, axes = (one[..., ::-1] for one in np.linalg.eigh(centred @ centred.T))
    return TextMap(
        names=[name for name, _, _ in texts],
        writers=[writer for _, writer, _ in texts],
        distances=((1 - departures @ departures.T).clip(0) * ~np.eye(len(texts), dtype=bool))
        .round(4)
        .tolist(),
        points=(axes[:, :2] * np.sqrt(variances[:2].clip(0))).round(4).tolist(),
        explained=(variances[:2] / (variances.sum() or 1)).tolist(),
        left_out=everything - len(drawn),
    )


def branches(distances: Sequence[Sequence[float]]) -> tuple[list[int], list[list[list[float]]]]:
    """Return the leaves' order by average linkage, and each join as four heights and places."""
    from scipy.cluster.hierarchy import dendrogram, linkage

    condensed = np.array(distances)[np.triu_indices(len(distances), 1)]
    tree = dendrogram(linkage(condensed, "average"), no_plot=True)
    places = (np.array(tree["icoord"]) - 5) / 10  # SciPy puts the leaves at 5, 15, 25
    return tree["leaves"], np.stack([tree["dcoord"], places], axis=1).tolist()


def _named(parts: Sequence[Tokens], names: Sequence[str]) -> Iterator[tuple[str, Tokens]]:
    """Yield each part under its first text's name, with a word on any joining or cutting."""
    parts = sorted(parts, key=lambda part: part.rows["text_number"][0])
    firsts = [int(part.rows["text_number"][0]) for part in parts]
    for at, (first, part) in enumerate(zip(firsts, parts, strict=True)):
        more = len(np.unique(part.rows["text_number"])) - 1
        joined = f" and {more} more" if more else ""
        yield names[first] + joined + (f", part {at + 1}" if firsts.count(first) > 1 else ""), part
