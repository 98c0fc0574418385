"""The position IDs and match files that other backgammon programs read and write."""
