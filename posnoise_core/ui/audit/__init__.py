"""The page "Audit or build a corpus"."""
