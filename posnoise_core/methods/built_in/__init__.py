"""The built-in method: four measures of two masked texts, fused into one score."""
