"""The course for a newcomer: the rules by moving checkers, then four first principles."""

from engine.backgammon.coach.lessons.moving import MOVING
from engine.backgammon.coach.lessons.principles import PRINCIPLES
from engine.backgammon.coach.lessons.scoring import SCORING

RULES = (*MOVING, *SCORING)
LESSONS = (*RULES, *PRINCIPLES)

# Shared within Fairboard, not promised to other programs.
__all__ = ["LESSONS", "PRINCIPLES", "RULES"]
