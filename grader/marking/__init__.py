"""The page on which a team marks one question across the class, and its server."""
