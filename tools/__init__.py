"""Scripts that rebuild the files that the package ships."""
