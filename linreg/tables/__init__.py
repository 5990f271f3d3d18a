"""From a file to a typed table, and from its rows to X and y."""
