"""The web edition: the course as a static book, whose demos move without a kernel.

contents -- running (a kernel, in which `ahead` draws frames) -- pages -- book and notes -- edition
"""
