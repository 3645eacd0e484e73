"""A file for each published method, and the steps that some of them share."""
