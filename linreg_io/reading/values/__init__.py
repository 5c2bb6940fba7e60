"""What the cells of each column mean: numbers, dates or text."""
