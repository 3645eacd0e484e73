"""The page "Seminar"."""
