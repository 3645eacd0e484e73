"""The page that ranks candidates."""
