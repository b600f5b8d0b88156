"""Filling the first empty cell: states, their children, and counting them by frontier."""
