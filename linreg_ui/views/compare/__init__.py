"""Compare: races, every α, and what scaling does."""
