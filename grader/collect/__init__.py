"""From an LMS download to submitted/: whose file is whose, with every attempt kept."""
