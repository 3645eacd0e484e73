"""Fit the built-in model: mask the authors, measure trials, and fit and validate on those."""
