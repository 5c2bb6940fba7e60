"""Many features: from a table to a checked model."""
