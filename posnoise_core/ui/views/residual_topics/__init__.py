"""The page "Residual topics"."""
