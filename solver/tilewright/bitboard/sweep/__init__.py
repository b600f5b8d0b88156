"""Sweeps: searches that go through the cells in a fixed order, always filling the first empty one.

Read `plan` (states), `expansion` (their children) and `frontier` (counting them) first.
"""
