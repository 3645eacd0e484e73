"""Did the author of the known texts write the questioned text? Start at `verifier.py`."""
