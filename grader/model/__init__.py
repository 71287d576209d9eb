"""Plain data and rules: masters, submissions, attempts, statuses and the late policy."""
