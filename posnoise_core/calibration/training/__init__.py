"""Fit the built-in model on the training authors. Only `tools/` runs this."""
