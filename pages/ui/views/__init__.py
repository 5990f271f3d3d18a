"""The rest of each page that needs more than one file."""
