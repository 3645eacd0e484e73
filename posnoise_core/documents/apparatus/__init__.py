"""Find what is not the writer's own prose. One file a kind; `search` runs them all."""
