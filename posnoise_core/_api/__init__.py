"""The public functions. Each imports what it needs, so that importing the package stays quick."""
