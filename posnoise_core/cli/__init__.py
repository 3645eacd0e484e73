"""Private: the `posnoise` command."""
