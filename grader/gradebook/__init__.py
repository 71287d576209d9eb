"""nbgrader's gradebook, with a few tables of our own beside its own."""
