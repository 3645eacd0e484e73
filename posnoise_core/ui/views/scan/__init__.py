"""The page "Scan a document"."""
