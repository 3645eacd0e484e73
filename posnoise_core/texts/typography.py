"""Differences that come from the software that a text was typed in, not from its author."""

import re

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ＇", "'"))
_TYPED_AS_APOSTROPHE = re.compile(r"(?<=[^\W\d])[´`′](?=(?:[tsdm]|ll|re|ve)\b)", re.IGNORECASE)
_PLAIN = str.maketrans({"“": '"', "”": '"', "„": '"', "…": "...", "—": "--", "–": "-"})


def straighten_apostrophes(text: str) -> str:
    """Keeps the text's length, so spans carry over."""
    return _TYPED_AS_APOSTROPHE.sub("'", text.translate(_APOSTROPHES))


def homogenise(text: str) -> str:
    """Plain quotes, dashes and ellipses, and single spaces (Bevendorff et al. 2019, 5.1)."""
    return " ".join(straighten_apostrophes(text).translate(_PLAIN).split())
