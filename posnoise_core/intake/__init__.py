"""The one way in: from paths, uploads and zips to documents, and who wrote each."""
