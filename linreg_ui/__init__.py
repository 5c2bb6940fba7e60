"""Settings, widgets, scenes and the player."""
