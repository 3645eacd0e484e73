"""Private: verification methods, which score one masked case at a time."""
