"""The page "Compare maskings"."""
