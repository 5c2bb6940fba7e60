"""The player: Python computes a scene once, and the browser plays it."""
