"""What several games share: grading a cover by deduction, and answers that are turns."""
