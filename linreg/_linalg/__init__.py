"""The numerical linear algebra, from rows to their R factor and its exact solve. A student may skip it."""
