"""A simulated class, and a simulated instructor's week with it."""
