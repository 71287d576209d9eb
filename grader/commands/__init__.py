"""What each `mlcourse` command does, and what it prints."""
