"""Checking a match record that somebody has been given."""
