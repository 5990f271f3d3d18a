"""Temporary: import from linreg.fit.folds."""

from linreg.fit.folds import splitter_of

__all__ = ["splitter_of"]
