"""Predictions for a typed row, and for a file of new rows."""
