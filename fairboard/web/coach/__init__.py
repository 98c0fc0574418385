"""Hints and the tutor, beside a match against the computer."""
