"""The four views of the Optimisers page. Each works out a `ViewResult`, and draws its own controls."""
