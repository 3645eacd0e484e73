"""The page "Benchmark methods"."""
