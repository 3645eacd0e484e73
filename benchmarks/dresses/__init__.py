"""Dress plain prose in apparatus, in several styles of each kind."""

from benchmarks.dresses import essays, messages, technical

STYLES = essays.STYLES | technical.STYLES | messages.STYLES
