"""Private: the built-in likelihood ratio, from masked tokens to a calibrated number."""
