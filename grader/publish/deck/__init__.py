"""A lecture notebook as a deck of slides.

a cell's text -- passages -- rules, or the author's marks -- lines -- slides -- page -- server, pdf
"""
