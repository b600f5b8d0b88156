"""Searches for single covers."""
