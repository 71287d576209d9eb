"""A course on disk: its settings, folders, masters, known mistakes and deadlines."""
