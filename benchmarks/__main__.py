"""Run with: python -m benchmarks [NAME ...]. With no name, all of them."""

import sys
from importlib import import_module

OF_THE_MODULE = ["module", "optimisers", "penalties", "checking", "growth", "reading"]
OF_THE_APP = ["dragging", "controls", "first_visit", "crowd", "memory"]

for name in sys.argv[1:] or [*OF_THE_MODULE, *OF_THE_APP]:
    import_module(f"benchmarks.{name}").main()
