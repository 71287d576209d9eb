"""A cell's Python source: the names that it uses, and running the course's own."""
