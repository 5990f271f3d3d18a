"""A temporary alias."""

from linreg.charts.answers import answer, without_answers

__all__ = ["answer", "without_answers"]
