"""The course for newcomers."""
