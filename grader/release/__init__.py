"""From a master to its student version: rehearse, look for leaks, generate."""
