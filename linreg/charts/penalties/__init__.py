"""Charts of ridge and the lasso."""
