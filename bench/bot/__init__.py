"""The computer player measured beside GNU Backgammon. docs/computer.md gives the results."""
