"""Dissimilarity by compression, with PPMd of order 7 as in the POSNoise paper."""

import math

import pyppmd


def compressed_length(text: str) -> int:
    # The paper leaves variant and memory open. Both change lengths, so fitted numbers need these.
    data = text.encode("utf-8", "replace")
    return len(pyppmd.compress(data, max_order=7, mem_size=16 << 20, variant="I"))


def cbc(first: str, second: str) -> float:
    """Compression-based cosine: near 0 for one text twice, near 1 for texts that share nothing."""
    a, b = compressed_length(first), compressed_length(second)
    return 1 - (a + b - compressed_length(first + second)) / math.sqrt(a * b)
