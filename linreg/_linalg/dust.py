"""Temporary: import linreg._linalg.rounding."""

from linreg._linalg.rounding import COARSEST, reach_of_rounding, rounding_of, zero_rounding_noise

__all__ = ["COARSEST", "reach_of_rounding", "rounding_of", "zero_rounding_noise"]
