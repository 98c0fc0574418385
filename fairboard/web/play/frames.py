"""Each thing that happens in a match, as the pictures that show it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.backgammon.actions import Call, Move
from engine.backgammon.history import Acted, Happening, Rolled
from engine.backgammon.match import Match
from engine.backgammon.situation import Player
from engine.backgammon.steps import high_first
from engine.backgammon.turn import Turn
from fairboard.web.board.scene import Die, Scene, arrows
from fairboard.web.play.voice import Voice, spoken_roll
from fairboard.web.synth import Sound

NO_PLAY_BEATS = 3.0
NO_PLAY_SECONDS = 0.4
"""A roll that cannot be played stays in view this long at any speed."""


@dataclass(frozen=True, slots=True)
class Frame:
    match: Match
    scene: Scene
    beats: float = 0
    """How long it stays, in units of one checker's step."""
    at_least: float = 0
    """The same in seconds."""
    caption: str = ""
    announcement: str = ""
    sound: Sound | None = None


def still(match: Match, last: Happening | None) -> Frame:
    """The match at rest after `last`, with the trace of a play that has just been made."""
    scene = Scene.of(match.game.situation)
    if isinstance(last, Acted) and isinstance(last.action, Move):
        before = last.before.game.situation.position
        scene = replace(scene, trace=arrows(last.player, before, last.action.steps))
    return Frame(match, scene)


def frames(happening: Happening, shown: Scene, voice: Voice, own: bool) -> Iterator[Frame]:
    """`own` is for what a person here has just done, which must never be waited for."""
    if isinstance(happening, Acted):
        yield from _action(happening, shown, voice, own)
    elif happening.player is None:
        yield from _opening(happening, voice)
    else:
        said = f"{voice.says(happening.player, 'roll')} {spoken_roll(happening.dice)}"
        scene = replace(Scene.of(happening.after.game.situation), trace=shown.trace)
        yield Frame(happening.after, scene, 0 if own else 2, 0, said, said, Sound.DICE)


def _opening(rolled: Rolled, voice: Voice) -> Iterator[Frame]:
    match = rolled.before
    for dice in (*rolled.ties, rolled.dice):
        before, match = match, match.rolled(dice)
        situation = match.game.situation
        if dice[0] != dice[1]:
            said = f"{voice.says(situation.on_roll, 'start')}, with {spoken_roll(dice)}"
        elif situation.cube != before.game.situation.cube:
            said = f"A tie on {dice[0]} turns the cube to {situation.cube.value}"
        else:
            said = f"A tie on {dice[0]}, so both roll again"
        one_each = tuple(Die(dice[player], player) for player in Player)
        scene = replace(Scene.of(situation), dice=one_each)
        yield Frame(match, scene, 2.8, 0, said, said, Sound.DICE)
    yield Frame(match, Scene.of(match.game.situation), 0 if match.actor is voice.you else 1)


def _action(acted: Acted, shown: Scene, voice: Voice, own: bool) -> Iterator[Frame]:
    said = voice.action(acted)
    rest = replace(still(acted.after, acted), announcement=said)
    if isinstance(acted.action, Move):
        if not acted.action.steps and not own:
            yield Frame(acted.before, shown, NO_PLAY_BEATS - 1, NO_PLAY_SECONDS, said)
        elif shown.position != rest.scene.position:
            yield from _steps(acted, acted.action)
        yield rest
        return
    if acted.action in (Call.DOUBLE, Call.BEAVER, Call.RACCOON):
        rest = replace(rest, sound=Sound.CUBE)
    if acted.action is not Call.NEXT_GAME:
        rest = replace(rest, scene=replace(rest.scene, trace=shown.trace))
    beats = 0.0 if own or not said else 4 if acted.action is Call.DECLINE else 2
    yield replace(rest, caption=said, beats=beats)


def _steps(acted: Acted, move: Move) -> Iterator[Frame]:
    situation = acted.before.game.situation
    assert situation.dice is not None
    scene, turn = Scene.of(situation), Turn.begin(situation.position, situation.dice)
    order = high_first(situation.dice)
    for step in move.steps:
        turn = turn.through([step])
        yield Frame(
            acted.before,
            scene.during(acted.player, turn, order),
            beats=1.5 if turn.is_complete else 1.1,
            sound=Sound.HIT if step.hit else Sound.STEP,
        )
