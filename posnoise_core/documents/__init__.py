"""From files to documents: the text as received, and which parts are the writer's own prose."""
