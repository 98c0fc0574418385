"""Trains the computer player's networks by self-play. Run it with `python -m training`."""

import os

# Self-play takes the other core, and one thread keeps the arithmetic repeatable.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
