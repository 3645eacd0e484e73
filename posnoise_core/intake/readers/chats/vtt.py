"""Transcripts in WebVTT. Teams names a speaker in a voice tag, and Zoom before a colon."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from posnoise_core.intake.readers.chats.posts import Post, sender
from posnoise_core.intake.readers.extraction import Run

PROGRAM = "a transcript"
_CUE = re.compile(r"(?m)^[\d:.,]+ +--> .*\n((?:.*\S.*(?:\n|\Z))+)")
_VOICE = re.compile(r"<v(?:\.[^\s>]{1,80})?\s+([^>]{1,200})>")
_NAMED = re.compile(r"(?s)([^:\n]{1,80}): (.*)")
_LEAST_SHARE_NAMED = 0.6


def from_text(text: str) -> list[Post]:
    """Return each speaker's turns. A cue ends anywhere, so those of one turn are joined."""
    cues = _CUE.findall(text)
    pieces = _by_voice(cues) if _VOICE.search(text) else _by_name(cues)
    return [
        Post(sender(html.unescape(speaker)), [Run(_plain(" ".join(said for _, said in turn)))])
        for speaker, turn in groupby(pieces, key=lambda piece: piece[0])
    ]


def _by_voice(cues: list[str]) -> Iterator[tuple[str, str]]:
    for cue in cues:
        unvoiced, *voiced = _VOICE.split(cue)
        if _plain(unvoiced):
            yield "", unvoiced
        yield from zip(voiced[::2], voiced[1::2], strict=True)


def _by_name(cues: list[str]) -> Iterator[tuple[str, str]]:
    matches = list(map(_NAMED.fullmatch, cues))
    # In captions without names, a colon belongs to what is said.
    has_names = sum(map(bool, matches)) >= _LEAST_SHARE_NAMED * len(cues)
    for cue, match in zip(cues, matches, strict=True):
        yield (match[1], match[2]) if match and has_names else ("", cue)


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]{0,200}>", "", markup)).split())
