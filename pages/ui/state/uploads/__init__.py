"""A visitor's own file: how it is kept, read, recognised and packed into a link."""
