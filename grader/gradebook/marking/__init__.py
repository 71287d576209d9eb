"""What the marking page reads and writes, in short transactions, while `grade` may be running."""
