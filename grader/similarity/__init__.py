"""Signs of copying. They are evidence for a person, and never change a mark."""
