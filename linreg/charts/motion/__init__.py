"""The frames of the app's sliders and players, and whatever else only they use."""
