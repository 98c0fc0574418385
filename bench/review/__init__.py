"""The match review measured beside GNU Backgammon's. docs/review.md gives the results."""
