"""A visitor's own file: how it comes in, and how it is kept and recognised."""
