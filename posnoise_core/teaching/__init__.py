"""Private: what the Learn page computes."""
