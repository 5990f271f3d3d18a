"""The four views of the Optimisers page."""
