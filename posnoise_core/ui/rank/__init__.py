"""The page "Rank suspects"."""
