"""Private: fitting and measuring."""
