"""Spellings and other forms that a linguist can point at. They never enter a ratio."""
