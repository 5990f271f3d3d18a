"""Temporary: import from linreg.fit.penalties.solvers."""

from linreg.fit.penalties.solvers import lasso

__all__ = ["lasso"]
