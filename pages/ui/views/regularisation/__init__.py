"""The parts of the Regularisation page."""
