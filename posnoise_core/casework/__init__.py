"""Private: from a case's texts to a verdict."""
