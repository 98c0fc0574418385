"""The screen on which a match is played, whoever supplies its events."""
