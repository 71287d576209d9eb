"""Self-contained HTML: a feedback page for each student, and a report for the instructor."""
