"""The `posnoise` command, with a file for each subcommand."""
