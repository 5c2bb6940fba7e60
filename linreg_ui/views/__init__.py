"""What only one page needs."""
