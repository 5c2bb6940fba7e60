"""Lessons: each scene asks, runs and explains."""
