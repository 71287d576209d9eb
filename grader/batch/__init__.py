"""Grade a class on an executor."""
