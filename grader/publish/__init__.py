"""What is made from the course for its readers: a fresh copy, the handout, the slides."""
