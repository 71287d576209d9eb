"""Work in from an LMS, and marks back to it."""
