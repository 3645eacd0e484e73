"""Widgets that bring users' texts into the workspace, and let them review what was read."""
