"""Figures, as the plain dictionaries that Plotly draws."""
