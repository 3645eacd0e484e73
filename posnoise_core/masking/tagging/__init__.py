"""Tokens and word classes from spaCy, and finding or fetching its models."""
