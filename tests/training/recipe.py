"""A round of training that is over in a moment."""

from training.rounds import Recipe

TINY = Recipe(
    positions=128, steps=2, batch=64, refill_rounds=1, decisions=32, pruner_steps=1, pruner_batch=8
)
