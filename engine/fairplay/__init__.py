"""A tamper-evident match log with dice that nobody can choose, for any two-player game."""
