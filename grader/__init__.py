"""What instructors run: nbgrader plug-ins and the `mlcourse` command."""
