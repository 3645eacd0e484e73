"""The page "Verify a case"."""
