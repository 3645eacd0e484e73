"""The page "Screen a class"."""
