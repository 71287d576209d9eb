"""Bring a handout's notebooks into a student's folder, and lose none of their work.

`run.py` uses this before anything is installed, so it imports only the standard library.
"""
