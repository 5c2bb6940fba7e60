"""Step by step: a blackboard for any update."""
