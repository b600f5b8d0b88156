"""What several games share: grading by deduction, answers that are turns, and NumPy grids."""
