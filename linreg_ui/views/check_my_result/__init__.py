"""Check my result: a student's own numbers against the right descent."""
