"""The page on which a team marks written answers."""
