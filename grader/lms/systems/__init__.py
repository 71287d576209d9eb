"""One file for each system that work comes from."""
