"""Where student code runs.

judge --- launch --- zygote (warm; forks, guards and reaps)
  |                     |
  +----- channel ----- shell (one submission, confined)
"""
