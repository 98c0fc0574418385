"""The course for a newcomer: the rules by moving checkers, then four first principles."""

from engine.backgammon.coach.lessons.moving import MOVING
from engine.backgammon.coach.lessons.principles import PRINCIPLES
from engine.backgammon.coach.lessons.scoring import SCORING

RULES = (*MOVING, *SCORING)
LESSONS = (*RULES, *PRINCIPLES)

__all__ = ["LESSONS", "PRINCIPLES", "RULES"]
