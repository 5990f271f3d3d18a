"""Run with: python -m benchmarks [module] [growth] [reading] [controls] [crowd]. With no name, all of them."""

import sys
from importlib import import_module

for name in sys.argv[1:] or ["module", "growth", "reading", "controls", "crowd"]:
    import_module(f"benchmarks.{name}").main()
