"""Masked texts, as strings and with each token's reason."""

from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple

from posnoise_core._api.arguments import checked
from posnoise_core.errors import InputError
from posnoise_core.languages.detection import set_or_detected
from posnoise_core.masking.maskings import NO_MASKING, Masking
from posnoise_core.masking.tagging.tagger import Tagger

_Name = Literal["posnoise", "dv-sa", "dv-ma"]
# Translucent, to suit light and dark notebooks.
_KEPT, _MASKED = "background: #1a8f8a33; border-bottom: 2px solid #1a8f8a", "opacity: 0.7"


class _Token(NamedTuple):
    word: str
    masked: str
    kept: bool
    reason: str
    tag: str
    start: int
    end: int


@dataclass(frozen=True)
class MaskedText:
    text: str
    source: str = field(repr=False)
    tokens: tuple[_Token, ...] = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        parts, position = [], 0
        for token in self.tokens:
            why = escape(f"{token.word}: {'kept' if token.kept else 'masked'} ({token.reason})")
            style = _KEPT if token.kept else _MASKED
            parts += [
                escape(self.source[position : token.start]),
                f'<span title="{why}" style="{style}">{escape(token.masked)}</span>',
            ]
            position = token.end
        # The classes keep Jupyter from reading two dollar signs as a formula.
        opening = '<div class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">'
        return f"{opening}{''.join(parts)}</div>"


def mask(
    text: str, masking: _Name = "posnoise", *, k: int = 170, language: str | None = None
) -> str:
    """Return the masked text. `k` is the number of common words that TextDistortion keeps."""
    chosen = set_or_detected(language, [checked("The text", text)], "The text")
    return Masking(masking, k).apply(text, Tagger(chosen))


def mask_tokens(
    text: str, masking: _Name = "posnoise", *, k: int = 170, language: str | None = None
) -> MaskedText:
    """Return the masked text with why each token was kept or masked. It shows itself in Jupyter."""
    if (wanted := Masking(masking, k)).name == NO_MASKING:
        raise InputError("An unmasked text has no reasons. Name posnoise, dv-sa or dv-ma.")
    chosen = set_or_detected(language, [checked("The text", text)], "The text")
    masked = wanted.decided(text, Tagger(chosen))
    tokens = (
        _Token(word, t.mask or word, t.kept, t.reason.value.lower(), t.tag, t.start, t.end)
        for t, word in zip(masked.tokens, map(masked.original, masked.tokens), strict=True)
    )
    return MaskedText(masked.text, text, tuple(tokens))
