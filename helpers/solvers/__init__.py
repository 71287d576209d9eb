"""Calls to SciPy and scikit-learn, for the searches that no lecture teaches.

You need not read these. The modules one folder up say what is being solved.
"""
