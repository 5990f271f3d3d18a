"""Reference files that carry no licence to redistribute. Tests that need them skip when they are absent."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference files are not beside this checkout")
