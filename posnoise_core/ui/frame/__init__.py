"""What stands around every page: its header, the list of texts, and keeping work."""
