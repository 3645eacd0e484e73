"""Verification methods: one contract, the built-in method, and a file for each published one."""
