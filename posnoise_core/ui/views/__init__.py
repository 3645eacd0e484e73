"""What each page shows: a file or a folder for each page."""
