"""One file a format. Each gives a file's text, and what its structure says is not prose."""
