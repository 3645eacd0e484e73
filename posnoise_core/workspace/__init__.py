"""All that a user has open, as plain data, and the files that hold it."""
