"""Who wrote which text, in an author collection, among candidates and in a class."""
