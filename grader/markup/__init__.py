"""Markdown, maths and pictures as JupyterLab shows them, in HTML that is safe and needs no network.

text -- formulas (set aside) -- cmark-gfm -- safe (with pictures) -- tex (put back) -- one box
"""
