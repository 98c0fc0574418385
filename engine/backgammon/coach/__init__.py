"""Hints, reviews, puzzles and lessons: the computer's judgement put to a learner's use."""
