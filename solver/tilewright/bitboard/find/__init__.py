"""Searches for one cover. Start at `portfolio`, which shares the work among them."""
