"""Grades out: a table of our own, or the LMS's export filled in."""
