"""A text as it was received, who wrote it, and which of its parts are the writer's own prose."""
