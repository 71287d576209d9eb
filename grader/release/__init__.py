"""From a master to its student version: read, rehearse, look for leaks, generate."""
