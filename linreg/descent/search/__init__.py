"""Searches for the best settings: one optimiser's rate, momentum's α and β, and the race between optimisers."""
