"""NIST's certified regressions."""

import re

import numpy as np

from tests.shared import SHARED


def load(name):
    """X, y, and the certified coefficients and standard errors."""
    path = SHARED / "nist" / f"{name}.dat"
    certified = np.array(re.findall(r"^\s*B\d+\s+(\S+)\s+(\S+)\s*$", path.read_text(), re.MULTILINE), dtype=float)
    rows = np.loadtxt(path, skiprows=60)
    return rows[:, 1:], rows[:, 0], *certified.T
