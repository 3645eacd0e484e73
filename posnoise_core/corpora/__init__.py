"""Private: collections of cases on disk."""
