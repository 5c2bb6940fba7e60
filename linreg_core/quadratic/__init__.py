"""What only a bowl allows: a loss that is quadratic in θ."""
