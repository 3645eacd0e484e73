"""The exports of chat programs, a file for each. Every message keeps its sender."""
