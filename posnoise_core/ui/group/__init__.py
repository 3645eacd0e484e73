"""The page "Group texts"."""
