"""The only code that touches the database: nbgrader's tables, and ours beside them."""
