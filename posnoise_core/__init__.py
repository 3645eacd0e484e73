"""The core of POSNoise Workbench.

The supported interface is the `posnoise` command. Only names in `__all__` are public Python API;
every submodule is private and may change in any release.
"""

__all__: list[str] = []
