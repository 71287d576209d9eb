"""Remove one student, and all that the course's folder holds of them."""
