"""Ridge and the lasso, and their paths over every λ."""
