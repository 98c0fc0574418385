"""What was earned, in words."""

from __future__ import annotations

from engine.progress.standing import Gain
from engine.progress.summary import Mark
from engine.words import counted

_WHY_NO_ACHIEVEMENTS = {
    Mark.TAKEBACK: "No achievements after a takeback",
    Mark.HINT: "No achievements with hints or the tutor",
    Mark.TYPED_DICE: "No achievements with typed dice",
    Mark.SET_UP: "No achievements from a set position",
}
_MOST_NAMED = 3


def amounts(gain: Gain) -> str:
    parts = (
        gain.xp and f"+{gain.xp:,} XP",
        gain.chips and f"+{counted(gain.chips, 'chip')}",
        gain.level and f"Level {gain.level}",
    )
    return " · ".join(part for part in parts if part)


def honours(gain: Gain, mark: Mark = Mark.NONE) -> str:
    """The new achievements, the rarest first; or why there could be none."""
    names = [each.name for each in sorted(gain.achievements, key=lambda each: -each.chips)]
    if len(names) > _MOST_NAMED:
        return f"{', '.join(names[: _MOST_NAMED - 1])} and {len(names) - _MOST_NAMED + 1} more"
    return ", ".join(names) or _WHY_NO_ACHIEVEMENTS.get(mark, "")
