"""Formulas that give any step of a run without taking the steps before it."""
