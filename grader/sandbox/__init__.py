"""Where student code runs.

                      root (imports the libraries, once for all workers)
                        |
judge --- launch --- zygote (one for each worker; forks, guards and reaps)
  |                     |
  +----- channel ----- shell (one submission, confined)
"""
