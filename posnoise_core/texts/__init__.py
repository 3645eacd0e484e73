"""Private: files to text."""
